import { slugify } from "./fold";

const MAX_SLUG_CHARS = 80;

/** A name's slug, cut after a word if it is long. A name with no Latin letter or digit gets the `fallback`. */
export const shortSlugOf = (name: string, fallback: string) =>
  `${slugify(name)}-`.slice(0, MAX_SLUG_CHARS + 1).replace(/-[^-]*$/, "") || fallback;

/** The slug itself, or else the first of slug-2, slug-3 and so on that is free. It is then taken. */
export function takeFreeSlug(slug: string, taken: Set<string>) {
  let free = slug;
  for (let number = 2; taken.has(free); number++) free = `${slug}-${number}`;
  taken.add(free);
  return free;
}
