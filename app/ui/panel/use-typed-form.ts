import { useEffect, useMemo, useState } from "react";
import { useActionData, useResolvedPath } from "react-router";
import {
  readFields,
  typedSecretsIn,
  type FormFields,
  type FormOutcome,
  type FormState,
} from "~/lib/input/form";
import type { FieldWords } from "~/lib/input/format";
import { useHydrated } from "../use-browser-value";
import { changedFrom, hasTyped, isSame, keepTyped, recallTyped, type Files } from "./typed-store";

export type TypedForm<Values extends object = object> = ReturnType<typeof useTypedForm<Values>>;

/** What a component needs of a form to show these of its text fields. */
export interface PartOfForm<Name extends string> extends Pick<TypedForm, "errors"> {
  field(name: Name): { name: string; label: string; defaultValue: string; error?: string };
  values: Partial<Record<Name, string>>;
  outcome?: Pick<FormOutcome<object>, "intent" | "picture">;
}

/** When typing went on during a save, the fields that were saved count as unchanged from then on. */
function afterSave<Values extends object>(
  start: FormState<Values>,
  values: Values,
  loaded: FormState<Values>,
) {
  const unsaved = changedFrom(loaded.base, values);
  const saved = Object.entries(values).filter(([name]) => !(name in unsaved));
  return { ...start, base: { ...start.base, ...Object.fromEntries(saved) } as Values };
}

/**
 * Tracks a form of uncontrolled fields, so that nothing typed is lost to hydration or to a slow
 * response. Give the result to `EditDialog` or `EditForm`. `prepare` changes the values that the form opens with.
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
    const served = { ...loaded, ...outcome?.sent };
    const state = isHydrated ? recallTyped(address, served) : served;
    return { loaded, address, isHydrated, served, start: { ...state, values: prepare(state) } };
  }

  const [opened, setOpened] = useState(() => ({ ...open(), version: 0 }));
  const [values, setValues] = useState(opened.start.values);
  const isSameForm = opened.address === address && opened.isHydrated === isHydrated;
  const { served, start, version } = opened;
  if (isSameForm && opened.loaded !== loaded && hasTyped(address)) {
    // What has been loaded again doesn't replace a form that has something unsaved in it.
    setOpened({ ...opened, loaded, start: outcome ? start : afterSave(start, values, loaded) });
  } else if (!isSameForm || opened.loaded !== loaded) {
    const next = open();
    // A control reads its default value only once, so other values need new controls.
    const isRedrawn = next.start.formId !== start.formId || !isSame(next.start.values, start.values);
    setOpened({ ...next, version: isRedrawn ? version + 1 : version });
    setValues(next.start.values);
  }

  const [file, setFile] = useState<File>();
  const chosenPicture = useMemo(() => file && URL.createObjectURL(file), [file]);
  useEffect(() => (chosenPicture ? () => URL.revokeObjectURL(chosenPicture) : undefined), [chosenPicture]);

  function onInput(form: HTMLFormElement) {
    const data = new FormData(form);
    const typed = readFields(fields, data);
    const inputs = [...form.querySelectorAll<HTMLInputElement>("[type=file]")];
    const files = Object.fromEntries(inputs.map(({ name, files }) => [name, [...(files ?? [])]]));
    setValues(typed);
    setFile(files.image?.[0]);
    const typedSecrets = typedSecretsIn(data);
    const isUnanswered = outcome ? outcome.isLost : start.isUnanswered;
    const state = { ...start, values: typed, typedSecrets, isUnanswered };
    if (isHydrated) keepTyped(address, state, served.values, files);
    else addTypedEarly(changedFrom(start.values, typed), typedSecrets, files);
  }

  /** The form is about to be drawn again with what the tab has, which would wipe what was typed before hydration. */
  function addTypedEarly(changes: object, secrets: string[], files: Files) {
    const recalled = recallTyped(address, served);
    if (recalled === served) return;
    const typedSecrets = [...new Set([...(recalled.typedSecrets ?? []), ...secrets])];
    const state = { ...recalled, values: { ...recalled.values, ...changes }, typedSecrets };
    keepTyped(address, state, served.values, files);
  }

  // The action stops listing a secret once it has refused the form because that secret was missing.
  const droppedSecrets = (start.typedSecrets ?? []).filter(
    (name) => outcome?.sent?.typedSecrets?.includes(name) ?? true,
  );

  const errors = outcome?.fields ?? {};
  /** What a text field or a select needs. */
  const field = (name: keyof Values & string) => ({
    name,
    label: words.labels[name] ?? "",
    defaultValue: String(start.values[name] ?? ""),
    error: errors[name],
    autoComplete: "off",
  });
  /** What a switch or a single checkbox needs. */
  const flag = (name: keyof Values & string) => ({
    name,
    label: words.labels[name] ?? "",
    defaultChecked: Boolean(start.values[name]),
  });
  return {
    address,
    words,
    start,
    version,
    values,
    droppedSecrets,
    chosenPicture,
    outcome,
    errors,
    field,
    flag,
    onInput,
  };
}
