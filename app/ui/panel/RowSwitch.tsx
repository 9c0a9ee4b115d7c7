import { createContext, useContext, useEffect } from "react";
import { useFetcher } from "react-router";
import { isChecked } from "~/lib/input/form";
import type { Refusal } from "~/lib/http/refusal";
import { SwitchButton } from "../Switch";
import { useHydrated } from "../use-browser-value";
import { ANCHORS, useTableUrl } from "./panel";

/** Told how each switch's request ended: with an error, or without one. */
export const SwitchOutcomeContext = createContext<(error?: string) => void>(() => {});

interface RowSwitchProps {
  table: keyof typeof ANCHORS;
  className?: string;
  row: { id: string; name: string };
  name: string;
  label: string;
  checked: boolean;
}

/** A cell with a form of its own. With scripts it moves at once, and moves back if the server refuses. */
export function RowSwitch({ table, className, row, name, label, checked }: RowSwitchProps) {
  const { Form, formData, data } = useFetcher<Partial<Refusal>>();
  const action = useTableUrl(table)();
  const isHydrated = useHydrated();
  const tellOutcome = useContext(SwitchOutcomeContext);
  useEffect(() => {
    if (data) tellOutcome(data.error);
  }, [data, tellOutcome]);

  return (
    <td className={className} data-label={label}>
      <Form method="post" action={action}>
        <input type="hidden" name="intent" value={name} />
        <input type="hidden" name="id" value={row.id} />
        {isHydrated && <input type="hidden" name="inPlace" value="true" />}
        <SwitchButton
          name={name}
          aria-label={`${label}: ${row.name}`}
          checked={formData ? isChecked(formData, name) : checked}
        />
      </Form>
    </td>
  );
}
