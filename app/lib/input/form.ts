import type { Refusal } from "../http/refusal";

/** A browser sends each line break as two characters. */
export function textOf(form: FormData, name: string) {
  const value = form.get(name);
  return typeof value === "string" ? value.replaceAll("\r\n", "\n") : "";
}

export const textsOf = <Name extends string>(form: FormData, names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, textOf(form, name)])) as Record<Name, string>;

/** A checkbox sends "on" or nothing; a switch button sends "true" or "false". */
const TICKED = ["on", "true", "1"];

export const isChecked = (form: FormData, name: string) => TICKED.includes(textOf(form, name));

/** The values of a group of checkboxes, sorted. */
export const ticksOf = (form: FormData, name: string) =>
  form
    .getAll(name)
    .join()
    .split(/[\s,]+/)
    .filter(Boolean)
    .sort();

/** A file input that was left empty arrives as a nameless file of zero bytes. */
export const filesOf = (form: FormData, name: string) =>
  form
    .getAll(name)
    .filter(
      (value): value is File =>
        value instanceof File && (value.size > 0 || !["", "file-upload"].includes(value.name)),
    );

export const fileOf = (form: FormData, name: string): File | undefined => filesOf(form, name)[0];

/**
 * The names of the `SecretField`s in which something has been typed: those that have text, and those whose text was
 * dropped when the form came back.
 */
export const typedSecretsIn = (form: FormData) =>
  ticksOf(form, "secretFields").filter(
    (name) => textOf(form, name) || ticksOf(form, "dropped").includes(name),
  );

export const retypeMessage = (name: string) =>
  `Yazdığınız ${/password/i.test(name) ? "şifre" : "anahtar"} güvenlik için geri getirilmedi. Yeniden yazın`;

/**
 * A form's fields, each with the function that reads it. Only these are ever kept, in the browser or in a draft, so
 * a password or a key is left out of them and read where it is used.
 */
export type FormFields<Values> = { [Name in keyof Values]: (form: FormData, name: string) => Values[Name] };

export type ValuesOf<Fields> = Fields extends FormFields<infer Values> ? Values : never;

export const readFields = <Values>(fields: FormFields<Values>, form: FormData) =>
  Object.fromEntries(
    (Object.keys(fields) as (keyof Values & string)[]).map((name) => [name, fields[name](form, name)]),
  ) as Values;

export function toFormData(item: object) {
  const form = new FormData();
  for (const [name, value] of Object.entries(item)) if (value !== undefined) form.set(name, value ?? "");
  return form;
}

/** An item's values as the form would send them. */
export const valuesIn = <Values>(fields: FormFields<Values>, item: object) =>
  readFields(fields, toFormData(item));

/** An open form that edits something. Its `formId` and `base` are sent with it, in hidden fields. */
export interface FormState<Values> {
  formId: string;
  /** The values that it was opened with. What differs from them is what this person changed. */
  base?: Values;
  values: Values;
  /** The names of the secret fields in which something was typed. What was typed there is never kept. */
  typedSecrets?: string[];
  /** The admin who opened it. Another account in the same tab doesn't get what was typed. */
  adminId?: string;
  /** What it edits, if its path doesn't say. Text that was typed for another subject isn't restored. */
  subject?: string;
  /** It comes from the browser's store or from a draft, and isn't saved. */
  isRecalled?: boolean;
  /** It was sent and no response came, so it may have been saved. */
  isUnanswered?: boolean;
}

/** What an editing form's action returns when the form stays open. */
export interface FormOutcome<Values> extends Partial<Refusal> {
  /** The form as it was sent, for a browser without scripts to show again. */
  sent?: FormState<Values>;
  /** What the server has put in: an upload's address, a generated description. */
  filledIn?: Partial<Values>;
  /** The Markdown of a picture that was uploaded for the article, which the editor puts at its cursor. */
  picture?: string;
  /** For each field that someone else has changed too, the value that is stored now and whose was chosen. */
  clashes?: Record<string, { theirs: string; choice?: string }>;
}
