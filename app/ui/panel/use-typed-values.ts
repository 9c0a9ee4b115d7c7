import { useEffect, useRef, useState, type SyntheticEvent } from "react";
import { useLocation, useResolvedPath } from "react-router";
import type { FormOutcome, FormState } from "~/lib/form-state";

/** What was typed at each step of the browser's history, for Back and Forward to return to. */
const typedAt = new Map<string, FormState<unknown>>();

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
  const step = `${useLocation().key} ${useResolvedPath(".").pathname}`;
  const [start] = useState(() => (typedAt.get(step) as FormState<Values> | undefined) ?? loaded);
  const [values, setValues] = useState(start.values);
  useEffect(() => {
    // One that is as it was opened had better be read afresh.
    if (JSON.stringify(values) === JSON.stringify(start.base)) typedAt.delete(step);
    else typedAt.set(step, { ...start, values });
  }, [start, step, values]);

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
  }, [outcome]);

  const onInput = (event: SyntheticEvent<HTMLFormElement>) =>
    setValues(read(new FormData(event.currentTarget)));
  return { defaults: start.values, values, formProps: { ref, onInput, start } };
}
