import { createContext, useContext, useEffect } from "react";
import { useFetcher } from "react-router";
import { isChecked } from "~/lib/form";
import type { Refusal } from "~/lib/refusal";
import { SwitchButton } from "../Switch";
import { useHydrated } from "../use-hydrated";

/** Told how each switch's request ended: with an error, or without one. */
export const SwitchOutcomeContext = createContext<(error?: string) => void>(() => {});

interface RowSwitchProps {
  action: string;
  id: string;
  name: string;
  label: string;
  checked: boolean;
}

/** A form of its own. With scripts it moves at once, and moves back if the server refuses. */
export function RowSwitch({ action, id, name, label, checked }: RowSwitchProps) {
  const { Form, formData, data } = useFetcher<Partial<Refusal>>();
  const isHydrated = useHydrated();
  const tellOutcome = useContext(SwitchOutcomeContext);
  useEffect(() => {
    if (data) tellOutcome(data.error);
  }, [data, tellOutcome]);

  return (
    <Form method="post" action={action}>
      <input type="hidden" name="intent" value={name} />
      <input type="hidden" name="id" value={id} />
      {isHydrated && <input type="hidden" name="inPlace" value="true" />}
      <SwitchButton name={name} aria-label={label} checked={formData ? isChecked(formData, name) : checked} />
    </Form>
  );
}
