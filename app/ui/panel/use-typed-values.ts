import { useEffect, useMemo, useRef, useState, type SyntheticEvent } from "react";
import { useLocation, useResolvedPath } from "react-router";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { useHydrated } from "../use-browser-value";
import { keptOverReload, useKeptOverReload } from "./over-reload";

/** What was typed at each step of the browser's history, for Back and Forward to return to. */
const typedAt = new Map<string, FormState<unknown> | undefined>();

/**
 * Follows a form whose fields are left to the browser, so that nothing typed is lost to hydration or to a
 * slow answer. Each outcome changes only the fields that it filled in, and leads the eye to what matters.
 */
export function useTypedValues<Values>(
  loaded: FormState<Values>,
  read: (form: FormData) => Values,
  outcome?: FormOutcome<Values>,
) {
  const ref = useRef<HTMLFormElement>(null);
  // A dialog and the screen under it can both have a form.
  const { pathname } = useResolvedPath(".");
  const step = `${useLocation().key} ${pathname}`;
  const [start, setStart] = useState(() => (typedAt.get(step) as FormState<Values> | undefined) ?? loaded);
  const [values, setValues] = useState(start.values);
  const isHydrated = useHydrated();
  const [wasHydrated, setWasHydrated] = useState(isHydrated);
  if (isHydrated && !wasHydrated) {
    setWasHydrated(true);
    const beforeReload = keptOverReload<FormState<Values>>(pathname);
    if (beforeReload) {
      setStart({ ...beforeReload, isRecalled: true });
      setValues(beforeReload.values);
    }
  }
  // One that is as it was opened had better be read afresh.
  const typed = useMemo(
    () => (JSON.stringify(values) === JSON.stringify(start.base) ? undefined : { ...start, values }),
    [start, values],
  );
  useKeptOverReload(pathname, typed);
  useEffect(() => void typedAt.set(step, typed), [step, typed]);

  useEffect(() => {
    const form = ref.current;
    if (!form) return;
    for (const [name, value] of Object.entries(outcome?.filledIn ?? {})) {
      const field = form.elements.namedItem(name);
      if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) continue;
      field.value = String(value);
      // The busy button has lost the focus, unless the operator went on typing elsewhere.
      if (!form.querySelector("input:focus, textarea:focus")) field.focus();
    }
    form.dispatchEvent(new Event("input", { bubbles: true }));
    if (!outcome?.error) return;
    form.querySelector<HTMLElement>("[aria-invalid]")?.focus({ preventScroll: true });
    form.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  }, [outcome, start]);

  const onInput = (event: SyntheticEvent<HTMLFormElement>) =>
    setValues(read(new FormData(event.currentTarget)));
  /** What a text field of the form needs. */
  const field = (name: keyof Values & string) => ({
    name,
    defaultValue: String(start.values[name] ?? ""),
    error: outcome?.fields?.[name],
    autoComplete: "off",
  });
  return { defaults: start.values, values, field, formProps: { ref, onInput, start } };
}
