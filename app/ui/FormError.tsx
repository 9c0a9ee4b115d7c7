import { useEffect, useRef } from "react";
import type { Refusal } from "~/lib/refusal";
import { Alert } from "./Alert";

/** A long form's error. It takes the focus, since the button that was pressed may be a screen away. */
export function FormError({ refused }: { refused?: Refusal }) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.focus(), [refused]);
  if (!refused) return null;
  return (
    <div ref={ref} tabIndex={-1} autoFocus>
      <Alert>{refused.error}</Alert>
    </div>
  );
}
