import type { FieldErrors } from "../http/errors";

/** One filling of a form that edits something. Its `formId` and `base` travel with it, in hidden fields. */
export interface FormState<Values> {
  formId: string;
  /** The values that it was opened with. What differs from them is what this person changed. */
  base?: Values;
  values: Values;
  /** Why it is back, after a session that ended. */
  note?: string;
  /** It has replaced what the server sent, after a reload. */
  isRecalled?: boolean;
}

/** What an editing form's action answers when the form stays open. */
export interface FormOutcome<Values> {
  error?: string;
  fields?: FieldErrors;
  /** What the server has put in: an upload's address, a generated description. */
  filledIn?: Partial<Values>;
  /** For each field that someone else has changed too, the value that is stored now and whose was chosen. */
  clashes?: Record<string, { theirs: string; choice?: string }>;
}
