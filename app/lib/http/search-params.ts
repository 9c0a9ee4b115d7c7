import { MAX_SEARCH_CHARS } from "../constants";

export type SearchChanges = Record<string, string | string[] | number | undefined>;

/** The query string with some values changed. An empty value removes its name, and a list is added whole. */
export function changeSearch(current: URLSearchParams | string, changes: SearchChanges) {
  const params = new URLSearchParams(current);
  for (const [name, value] of Object.entries(changes)) {
    if (Array.isArray(value)) for (const one of value) params.append(name, one);
    else if (value) params.set(name, String(value));
    else params.delete(name);
  }
  const text = params.toString();
  return text && `?${text}`;
}

export const oneOf = <Choice extends string>(choices: readonly Choice[], value: string | null) =>
  choices.find((choice) => choice === value);

export const pageNumber = (value: string | null) => (/^[1-9]\d{0,6}$/.test(value ?? "") ? Number(value) : 1);

/** The cut may fall inside an emoji, and half of one can't be put in an address. */
export const searchTerm = (value: string | null) =>
  (value ?? "").slice(0, MAX_SEARCH_CHARS).replace(/\p{Surrogate}/gu, "");
