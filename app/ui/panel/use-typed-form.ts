import { useEffect, useMemo, useState } from "react";
import { useActionData, useResolvedPath } from "react-router";
import { readFields, type FormFields, type FormOutcome, type FormState } from "~/lib/input/form";
import type { FieldWords } from "~/lib/input/format";
import { useHydrated } from "../use-browser-value";
import { hasTyped, keepTyped, recallTyped } from "./typed-store";

export type TypedForm<Values extends object = object> = ReturnType<typeof useTypedForm<Values>>;

/** What a component needs of a form to show these of its text fields. */
export interface PartOfForm<Name extends string> extends Pick<TypedForm, "errors"> {
  field(name: Name): { name: string; label: string; defaultValue: string; error?: string };
  values: Partial<Record<Name, string>>;
  outcome?: Pick<FormOutcome<object>, "intent" | "picture">;
}

/**
 * Follows a form whose fields are left to the browser, so that nothing typed is lost to hydration or to a slow
 * answer. Give the result to `EditDialog` or `EditForm`. `prepare` changes the values that the form opens with.
 */
export function useTypedForm<Values extends object>(
  fields: FormFields<Values>,
  loaded: FormState<Values>,
  words: FieldWords,
  prepare = (state: FormState<Values>) => state.values,
) {
  const outcome = useActionData() as FormOutcome<Values> | undefined;
  const address = useResolvedPath(".").pathname;
  const isHydrated = useHydrated();
  function open() {
    const given = outcome?.sent ? { ...loaded, ...outcome.sent } : loaded;
    const state = isHydrated ? recallTyped(address, given) : given;
    return { ...state, values: prepare(state) };
  }

  const [opened, setOpened] = useState(() => ({ loaded, address, isHydrated, start: open() }));
  const [values, setValues] = useState(opened.start.values);
  const isSameForm = opened.address === address && opened.isHydrated === isHydrated;
  if (!isSameForm || opened.loaded !== loaded) {
    // What has been read anew replaces a form only when nothing unsaved is in it.
    const start = isSameForm && hasTyped(address) ? opened.start : open();
    setOpened({ loaded, address, isHydrated, start });
    if (start !== opened.start) setValues(start.values);
  }
  const { start } = opened;

  const [file, setFile] = useState<File>();
  const chosenPicture = useMemo(() => file && URL.createObjectURL(file), [file]);
  useEffect(() => (chosenPicture ? () => URL.revokeObjectURL(chosenPicture) : undefined), [chosenPicture]);

  function onInput(form: HTMLFormElement) {
    const typed = readFields(fields, new FormData(form));
    const inputs = [...form.querySelectorAll<HTMLInputElement>("[type=file]")];
    const files = Object.fromEntries(inputs.map(({ name, files }) => [name, [...(files ?? [])]]));
    setValues(typed);
    setFile(files.image?.[0]);
    const isUnanswered = outcome ? outcome.isLost : start.isUnanswered;
    keepTyped(address, { ...start, values: typed, isUnanswered }, files);
  }

  const errors = outcome?.fields ?? {};
  /** What a text field or a select needs. */
  const field = (name: keyof Values & string) => ({
    name,
    label: words.labels[name] ?? "",
    defaultValue: String(start.values[name] ?? ""),
    error: errors[name],
    autoComplete: "off",
  });
  return { address, words, start, values, chosenPicture, outcome, errors, field, onInput };
}
