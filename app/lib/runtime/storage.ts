type Area = "localStorage" | "sessionStorage";

/** Stands in, until the page is left, for storage that is blocked or full. */
const unsaved = new Map<string, string>();

/** Anything may be in there, so the caller checks what it gets. */
export function readStored(area: Area, key: string): unknown {
  try {
    return JSON.parse(unsaved.get(key) ?? window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function store(area: Area, key: string, value: unknown) {
  const text = JSON.stringify(value);
  try {
    window[area].setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
