// A phone may reload a tab while its owner is in another app.
import { useEffect } from "react";
import { readStored, store } from "~/lib/runtime/storage";
import { arrivedBy, useHydrated } from "../use-browser-value";

/** What the page held under this name when it was reloaded. Only for the render that follows hydration. */
export function keptOverReload<Value>(name: string) {
  const kept = arrivedBy() === "navigate" ? null : readStored("sessionStorage", `typed ${name}`);
  return (kept ?? undefined) as Value | undefined;
}

/** Keeps the value for as long as the component is there. */
export function useKeptOverReload(name: string, value: unknown) {
  const isHydrated = useHydrated();
  useEffect(() => {
    if (!isHydrated) return;
    store("sessionStorage", `typed ${name}`, value ?? null);
    return () => store("sessionStorage", `typed ${name}`, null);
  }, [isHydrated, name, value]);
}
