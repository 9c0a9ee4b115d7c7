import { useEffect, useRef, useState, type SyntheticEvent } from "react";

/** What an editing dialog's action answers when the dialog stays open. */
export interface FormOutcome<Values> {
  error?: string;
  /** What the server has put in: an upload's address, a generated description. */
  filledIn?: Partial<Values>;
}

/**
 * Follows a form whose fields are left to the browser, so that nothing typed is lost to hydration or to a
 * slow answer. Each outcome changes only the fields that it filled in, and leads the eye to what matters.
 */
export function useTypedValues<Values>(
  initial: Values,
  read: (form: FormData) => Values,
  outcome?: FormOutcome<Values>,
) {
  const ref = useRef<HTMLFormElement>(null);
  const [defaults] = useState(initial);
  const [values, setValues] = useState(initial);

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
  return { defaults, values, formProps: { ref, onInput } };
}
