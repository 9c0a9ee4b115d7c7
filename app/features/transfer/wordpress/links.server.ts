// Finds the links to the old site that will lead nowhere, such as those that a plugin redirected.
import { findHolders } from "~/features/redirects/old-addresses.server";
import { ANY_SITE, spell, usableAsOld } from "~/features/redirects/spelling.server";
import { readWordPressPath } from "~/features/redirects/wordpress-forms";
import { OLD_HOME_PARAMS } from "~/lib/http/paths";
import { fold } from "~/lib/input/fold";
import type { Post, Term, WordPressFile } from "./post";

/** The addresses that would answer a link. There are none to look for if it is answered anyway. */
function formsOf(link: string) {
  const url = URL.parse(link, ANY_SITE);
  if (!url) return [];
  const path = spell(url, () => false);
  const { stem, paths, isLaterPage, isArchive } = readWordPressPath(path);
  if (isLaterPage || isArchive) return [];
  // The home page doesn't answer for the post that its query names.
  if (stem === "/" || stem === "")
    return OLD_HOME_PARAMS.filter((name) => url.searchParams.has(name)).map((name) =>
      fold(`/${spell(url, (other) => other === name).slice(path.length)}`),
    );
  return [spell(url), ...paths].map(fold);
}

export async function findDeadLinks(
  { posts, attachments = [] }: WordPressFile,
  terms: Term[],
  spelledOf: (thing: Post | Term) => string[],
) {
  const links = new Set([
    ...posts.flatMap(({ links }) => links),
    ...terms.flatMap(({ texts }) => texts?.links ?? []),
  ]);
  if (links.size === 0) return links;
  const inFile = new Set(
    [
      ...[...posts.filter(({ isTrashed }) => !isTrashed), ...terms].flatMap(spelledOf),
      ...usableAsOld(attachments.flatMap(({ pages }) => pages)),
    ].map(fold),
  );
  const others = [...links]
    .map((link) => ({ link, forms: formsOf(link) }))
    .filter(({ forms }) => forms.length > 0 && !forms.some((form) => inFile.has(form)));
  const known = await findHolders(others.flatMap(({ forms }) => forms));
  return new Set(others.flatMap(({ link, forms }) => (forms.some((form) => known.has(form)) ? [] : link)));
}
