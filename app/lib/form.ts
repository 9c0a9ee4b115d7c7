export function textOf(form: FormData, name: string) {
  const value = form.get(name);
  return typeof value === "string" ? value : "";
}

export const textsOf = <Name extends string>(form: FormData, names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, textOf(form, name)])) as Record<Name, string>;

/** A checkbox sends "on" or nothing; a switch button sends "true" or "false". */
export const isChecked = (form: FormData, name: string) => ["on", "true", "1"].includes(textOf(form, name));

/** A file input that was left empty arrives as a nameless file of zero bytes. */
export function fileOf(form: FormData, name: string) {
  const value = form.get(name);
  if (!(value instanceof File)) return undefined;
  return value.size > 0 || !["", "file-upload"].includes(value.name) ? value : undefined;
}
