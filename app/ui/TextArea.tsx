import { useLayoutEffect, useRef, useState, type ComponentProps } from "react";
import { useHydrated } from "./use-hydrated";

function textIn(id: string) {
  if (typeof document === "undefined") return undefined;
  const element = document.getElementById(id);
  return element instanceof HTMLTextAreaElement ? element.value : undefined;
}

/** Hydration resets a plain textarea to its default value. This one keeps what was typed before that. */
export function TextArea(props: ComponentProps<"textarea"> & { id: string }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const isHydrated = useHydrated();
  const [typedEarly] = useState(() => (isHydrated ? undefined : textIn(props.id)));
  useLayoutEffect(() => {
    if (ref.current && typedEarly !== undefined) ref.current.value = typedEarly;
  }, [typedEarly]);
  return <textarea ref={ref} {...props} />;
}
