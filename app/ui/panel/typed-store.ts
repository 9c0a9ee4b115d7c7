// What is typed in the panel's forms and not yet saved, by the form's address. It belongs to the tab, and outlasts
// Back, a reload and a new sign-in. A save, 'İptal' and signing out forget it.
import type { FormState } from "~/lib/input/form";
import { readStored, store } from "~/lib/runtime/storage";

const KEY = "typed";

/** Only the fields that were changed, so that the others are as they are stored when the form comes back. */
type Typed = Record<string, (FormState<object> & { base: object }) | undefined>;

/** Chosen files by their field's name. Storage can't hold them, so they don't outlast a reload. */
export type Files = Record<string, File[]>;
const filesByForm = new Map<string, Files>();

const readAll = () => (readStored("sessionStorage", KEY) ?? {}) as Typed;

const only = (values: object, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, Reflect.get(values, name)]));

const namesThatDiffer = (values: object, other: object) =>
  Object.entries(values).flatMap(([name, value]) =>
    JSON.stringify(value) === JSON.stringify(Reflect.get(other, name)) ? [] : name,
  );

const put = (address: string, typed: Typed[string]) =>
  store("sessionStorage", KEY, { ...readAll(), [address]: typed });

const hasFiles = (address: string) => Object.values(recallFiles(address)).flat().length > 0;

export function keepTyped(address: string, { base = {}, values, ...state }: FormState<object>, files: Files) {
  filesByForm.set(address, files);
  const names = namesThatDiffer(values, base);
  const isEmpty = names.length === 0 && !hasFiles(address);
  put(address, isEmpty ? undefined : { ...state, base: only(base, names), values: only(values, names) });
}

/** Call it as a form is sent. Once that is saved, call the result: it forgets the form, unless typing went on. */
export function markSent(address: string) {
  const typed = readAll()[address];
  put(address, typed && { ...typed, isUnanswered: true });
  return () => {
    if (JSON.stringify(readAll()[address]?.values) === JSON.stringify(typed?.values)) clearTyped(address);
  };
}

export const hasTyped = (address: string) => readAll()[address] !== undefined;

export const recallFiles = (address: string) => filesByForm.get(address) ?? {};

/** The form as it was loaded, with what was typed in it. */
export function recallTyped<Values extends object>(address: string, loaded: FormState<Values>) {
  const typed = readAll()[address];
  if (!typed || typed.adminId !== loaded.adminId) return loaded;
  if (loaded.subject && loaded.subject !== typed.subject) return loaded;
  const names = namesThatDiffer(typed.values, loaded.base ?? {});
  if (names.length === 0 && !hasFiles(address)) return loaded;
  return {
    ...typed,
    base: { ...loaded.base, ...only(typed.base, names) },
    values: { ...loaded.values, ...typed.values },
    isRecalled: true,
  } as FormState<Values>;
}

export const clearTyped = (address: string) => keepTyped(address, { formId: "", values: {} }, {});

export function clearAllTyped() {
  store("sessionStorage", KEY, null);
  filesByForm.clear();
}
