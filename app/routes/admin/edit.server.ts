// The server's side of a form that edits something: it loses nothing typed, and undoes nobody's change.
import { createContext, data, replace, type ActionFunctionArgs } from "react-router";
import { findDraft, saveDraft } from "~/features/admins/drafts.server";
import type { PictureUse } from "~/features/uploads/convert.server";
import { storeFormPicture } from "~/features/uploads/pictures.server";
import { parseFields, readUploadForm } from "~/lib/http/body.server";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { explain } from "~/lib/runtime/faults.server";
import { formOf, keepableFields, textOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { repairAddress, repairNumber } from "~/lib/input/pasted.server";
import { newId } from "~/lib/runtime/random.server";
import { refusal } from "~/lib/http/refusal.server";
import { differences } from "~/lib/input/validation.server";

type Args = Pick<ActionFunctionArgs, "request" | "context">;
type Reader<Values> = (form: FormData) => Values;

/** Without scripts the loader runs after the action, and has to give the form back as it was sent. */
export const sentContext = createContext<FormState<unknown> | null>(null);

function stateOf<Values>(form: FormData, read: Reader<Values>): FormState<Values> {
  const base = parseFields(textOf(form, "base"));
  return {
    formId: textOf(form, "formId") || newId(),
    base: base && read(formOf(base)),
    values: read(form),
    note: textOf(form, "note"),
  };
}

/** The form as it was sent or left, or else as it is stored. One that has been saved since leads to `doneTo`. */
export async function loadForm<Values>(
  { request, context }: Args,
  read: Reader<Values>,
  loadStored: () => Promise<Values>,
  doneTo: string,
  draftParam = "draft",
) {
  const sent = context.get(sentContext);
  if (sent) return sent as FormState<Values>;
  const formId = new URL(request.url).searchParams.get(draftParam) || newId();
  const draft = await findDraft(formId);
  if (draft?.isDone) throw replace(doneTo);
  if (draft?.values) return { ...stateOf(formOf(draft.values), read), formId };
  const values = await loadStored();
  return { formId, base: values, values };
}

const CLASH =
  "Siz düzenlerken başkası da aynı alanı değiştirdi. Hangisinin kalacağını seçip yeniden kaydedin.";

const meansTheSame = (typed: string, stored: string) =>
  typed.length <= MAX_ADDRESS_CHARS &&
  [String(repairNumber(typed)), repairAddress(typed, false)].includes(stored);

/**
 * The fields that this person changed. Those that someone else changed too go into `clashes`, and it throws until
 * each has a choice.
 */
function ownChanges<Values extends object>(
  stored: Values,
  { base = stored, values }: FormState<Values>,
  form: FormData,
  clashes: NonNullable<FormOutcome<Values>["clashes"]>,
) {
  const changes = differences(stored, differences(base, values));
  for (const name of Object.keys(changes) as (keyof Values & string)[]) {
    const theirs = String(stored[name]);
    if (stored[name] === base[name] || meansTheSame(String(values[name]), theirs)) continue;
    // A choice holds only for the value that was shown with it.
    const choice = textOf(form, `seen.${name}`) === theirs ? textOf(form, `keep.${name}`) : "";
    clashes[name] = { theirs, choice };
    if (choice !== "mine") Reflect.deleteProperty(changes, name);
  }
  if (Object.values(clashes).some(({ choice }) => !choice)) throw new AppError("conflict", CLASH);
  return changes;
}

interface Sent<Values> {
  form: FormData;
  /** The button that was pressed, unless it was the one that saves. */
  intent: string;
  values: Values;
  /** Call it inside the transaction that writes the result. */
  changesTo(stored: Values): Partial<Values>;
  /** Keeps the form as it is now for a later screen, and returns the `draft` that brings it back. */
  keep(gameId?: string): Promise<string>;
}

interface Editing<Values> {
  read: Reader<Values>;
  /** The field that the form's file is for. */
  picture?: { field: keyof Values; use: PictureUse };
  alertFor(form: FormData): string;
  /** Ends in a redirect, or stays in the form with some fields filled in. */
  work(sent: Sent<Values>): Promise<Response | Partial<Values>>;
}

/** Whatever fails, the answer holds what was typed. */
export async function editAction<Values extends object>(
  { request, context }: Args,
  { read, picture, alertFor, work }: Editing<Values>,
) {
  const outcome: FormOutcome<Values> = { filledIn: {} };
  // A refused file is told in its own words alone.
  let alert = "";
  try {
    const form = await readUploadForm(request);
    const state = stateOf(form, read);
    const { formId, values } = state;
    context.set(sentContext, state);
    const fillIn = (fields: object) =>
      [values, outcome.filledIn].forEach((target) => Object.assign(target ?? {}, fields));
    const intent = textOf(form, "intent");
    const address = picture && (await storeFormPicture(form, picture.use));
    if (address) fillIn({ [picture.field]: address });

    alert = alertFor(form);
    let isKept = false;
    async function keep(id?: string) {
      await saveDraft(formId, { id, values: { ...keepableFields(form), ...outcome.filledIn } });
      isKept = true;
      return formId;
    }
    const result = await work({
      form,
      intent,
      values,
      keep,
      changesTo: (stored) => ownChanges(stored, state, form, (outcome.clashes = {})),
    });
    if (!(result instanceof Response)) {
      fillIn(result);
      return data(outcome);
    }
    // The save has happened, whether or not this can be stored too.
    if (!isKept && new URL(request.url).searchParams.has("draft"))
      await saveDraft(formId, { isDone: true }).catch(explain);
    return result;
  } catch (error) {
    return refusal(error, alert, outcome);
  }
}
