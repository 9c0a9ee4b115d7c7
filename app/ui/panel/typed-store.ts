// What is typed in the panel's forms and not yet saved, by the form's address. It belongs to the tab, and outlasts
// Back, a reload and a new sign-in. A save, 'İptal' and signing out clear it.
import type { FormState } from "~/lib/input/form";
import { readStored, store } from "~/lib/runtime/storage";

const KEY = "typed";

/** Only the fields that were changed, so that the others are as they are stored when the form comes back. */
type Typed = FormState<object>;

/** Chosen files by their field's name. Storage can't hold them, so they don't outlast a reload. */
export type Files = Record<string, File[]>;
const filesByForm = new Map<string, { adminId?: string; files: Files }>();

const readAll = () => (readStored("sessionStorage", KEY) ?? {}) as Record<string, Typed | undefined>;

const put = (address: string, typed?: Typed) =>
  store("sessionStorage", KEY, { ...readAll(), [address]: typed });

export const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** The fields of `values` that `other` has with another value, or not at all. */
export const changedFrom = (other: object = {}, values: object) =>
  Object.fromEntries(
    Object.entries(values).filter(([name, value]) => !isSame(value, Reflect.get(other, name))),
  );

/** The fields of `values` that `other` has too. */
const sharedWith = (other: object, values: object = {}) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in other));

const isEmpty = (values: object = {}) => Object.keys(values).length === 0;

export function recallFiles(address: string, adminId?: string) {
  const chosen = filesByForm.get(address);
  return chosen && chosen.adminId === adminId ? chosen.files : {};
}

const hasFiles = (files: Files) => Object.values(files).flat().length > 0;

/**
 * `served` are the values that the server drew the form with. They may be a draft's, and a field that has been
 * changed back to its stored value must not return to the draft's.
 */
export function keepTyped(address: string, state: FormState<object>, served: object, files: Files) {
  filesByForm.set(address, { adminId: state.adminId, files });
  const values = { ...changedFrom(state.base, state.values), ...changedFrom(served, state.values) };
  const isUntouched = isEmpty(values) && isEmpty(state.typedSecrets) && !hasFiles(files);
  put(address, isUntouched ? undefined : { ...state, base: sharedWith(values, state.base), values });
}

export const hasTyped = (address: string) => readAll()[address] !== undefined;

/** The form as the server gave it, with what was typed in it. */
export function recallTyped<Values extends object>(address: string, served: FormState<Values>) {
  const typed = readAll()[address];
  if (!typed || typed.adminId !== served.adminId) return served;
  if (served.subject && served.subject !== typed.subject) return served;
  const hasText =
    !isEmpty(changedFrom(served.values, typed.values)) || hasFiles(recallFiles(address, served.adminId));
  if (!hasText && isEmpty(typed.typedSecrets)) return served;
  // A typed field keeps its old base, so that a save notices if somebody else has changed it since.
  const unsaved = changedFrom(served.base, typed.values);
  return {
    ...typed,
    base: { ...served.base, ...sharedWith(unsaved, typed.base) },
    values: { ...served.values, ...typed.values },
    isRecalled: hasText || served.isRecalled,
  } as FormState<Values>;
}

/** Call it as a form is sent, and call its result when the response has come. */
export function markSent(address: string) {
  const sent = readAll()[address];
  if (!sent) return undefined;
  put(address, { ...sent, isUnanswered: true });
  return ({ isSaved }: { isSaved: boolean }) => {
    const now = readAll()[address];
    const hasTypedOn = !isSame([now?.values, now?.typedSecrets], [sent.values, sent.typedSecrets]);
    if (isSaved && !hasTypedOn) clearTyped(address);
    else if (now) put(address, { ...now, isUnanswered: !isSaved && sent.isUnanswered });
  };
}

export function clearTyped(address: string) {
  put(address, undefined);
  filesByForm.delete(address);
}

export function clearAllTyped() {
  store("sessionStorage", KEY, null);
  filesByForm.clear();
}
