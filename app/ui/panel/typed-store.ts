// What is typed in the panel's forms and not yet saved, by the form's address. It belongs to the tab, and outlasts
// Back, a reload and a new sign-in. A save, 'İptal' and signing out forget it.
import type { FormState } from "~/lib/input/form";
import { readStored, store } from "~/lib/runtime/storage";

const KEY = "typed";

/** Only the fields that were changed, so that the others are as they are stored when the form comes back. */
type Typed = Record<string, Required<Pick<FormState<object>, "formId" | "base" | "values">> | undefined>;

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

export function keepTyped(address: string, { formId, base = {}, values }: FormState<object>, files: Files) {
  const names = namesThatDiffer(values, base);
  const isEmpty = names.length === 0 && Object.values(files).flat().length === 0;
  const typed = isEmpty ? undefined : { formId, base: only(base, names), values: only(values, names) };
  store("sessionStorage", KEY, { ...readAll(), [address]: typed });
  filesByForm.set(address, files);
}

export const hasTyped = (address: string) => readAll()[address] !== undefined;

export const recallFiles = (address: string) => filesByForm.get(address) ?? {};

/** The form as it was loaded, with what was typed in it. */
export function recallTyped<Values extends object>(address: string, loaded: FormState<Values>) {
  const typed = readAll()[address];
  if (!typed) return loaded;
  const names = namesThatDiffer(typed.values, loaded.base ?? {});
  return {
    formId: typed.formId,
    base: { ...loaded.base, ...only(typed.base, names) },
    values: { ...loaded.values, ...typed.values },
    isRecalled: true,
  } as FormState<Values>;
}

export const forgetTyped = (address: string) => keepTyped(address, { formId: "", values: {} }, {});

export function forgetAllTyped() {
  store("sessionStorage", KEY, null);
  filesByForm.clear();
}
