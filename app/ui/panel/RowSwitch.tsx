import { isChecked } from "~/lib/input/form";
import { SwitchButton } from "../Switch";
import { useHydrated } from "../use-browser-value";
import { useScreen } from "./panel";
import { useInPlaceForm } from "./Shell";

interface RowSwitchProps {
  list: string;
  className?: string;
  row: { id: string; name: string };
  name: string;
  label: string;
  checked: boolean;
  failure: string;
}

/** A cell with a form of its own. With scripts it moves at once, and moves back if the server refuses. */
export function RowSwitch({ list, className, row, name, label, checked, failure }: RowSwitchProps) {
  const { Form, formData } = useInPlaceForm(failure);
  const isHydrated = useHydrated();
  return (
    <td className={className} data-label={label}>
      <Form method="post" action={useScreen(list).url()}>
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
