import { useLocation } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import type { Range } from "~/lib/input/range";
import { RANGE_LABELS } from "~/lib/input/range";
import { InputField } from "./Field";

/** New controls for each address, so that none keeps a value that was typed but never sent. */
export function RangeFields({ range, errors }: { range: Range; errors?: FieldErrors }) {
  const { key } = useLocation();
  return (["from", "to"] as const).map((end) => (
    <InputField
      key={end + key}
      type="date"
      name={end}
      label={RANGE_LABELS[end]}
      defaultValue={range[end]}
      error={errors?.[end]}
    />
  ));
}
