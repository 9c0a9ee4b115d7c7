/** A browser sends each line break as two characters. */
export function textOf(form: FormData, name: string) {
  const value = form.get(name);
  return typeof value === "string" ? value.replaceAll("\r\n", "\n") : "";
}

export const textsOf = <Name extends string>(form: FormData, names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, textOf(form, name)])) as Record<Name, string>;

/** Only those that the form has. A program written for an earlier release sends none of the later fields. */
export const sentTextsOf = <Name extends string>(form: FormData, names: readonly Name[]) =>
  textsOf(
    form,
    names.filter((name) => form.has(name)),
  ) as Partial<Record<Name, string>>;

/** A checkbox sends "on" or nothing; a switch button sends "true" or "false". */
export const isChecked = (form: FormData, name: string) => ["on", "true", "1"].includes(textOf(form, name));

/** A file input that was left empty arrives as a nameless file of zero bytes. */
export const filesOf = (form: FormData, name: string) =>
  form
    .getAll(name)
    .filter(
      (value): value is File =>
        value instanceof File && (value.size > 0 || !["", "file-upload"].includes(value.name)),
    );

export const fileOf = (form: FormData, name: string): File | undefined => filesOf(form, name)[0];

/** What of a form may be kept: no file, password or key. A name that comes twice gets both values, a line each. */
export function keepableFields(form: FormData) {
  const names = [...new Set(form.keys())].filter(
    (name) => !/password|apiKey/i.test(name) && !(form.get(name) instanceof File),
  );
  const kept = Object.fromEntries(names.map((name) => [name, form.getAll(name).join("\n")]));
  // An empty key means "keep the stored one", so the form has to know that it had another.
  return textOf(form, "apiKey") ? { ...kept, hadKey: "1" } : kept;
}

export function formOf(fields: object) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
  return form;
}
