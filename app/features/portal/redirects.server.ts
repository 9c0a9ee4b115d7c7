import { loadOldAddresses, spell } from "~/features/games/old-addresses.server";
import { getShelf, getShownCategories, ofShelf } from "~/features/games/shelf.server";
import { pathOf } from "~/lib/paths";
import { tagsOf } from "~/lib/search-params";

const getIndex = ofShelf(async () => {
  const targets = await loadOldAddresses();
  // For each path, the parameters that tell its old addresses apart. A link may carry any others.
  const namesByPath = new Map<string, Set<string>>();
  for (const address of targets.keys()) {
    const [path = "", query] = address.split("?");
    for (const name of new URLSearchParams(query).keys())
      namesByPath.set(path, (namesByPath.get(path) ?? new Set<string>()).add(name));
  }
  return { targets, namesByPath };
});

/** Where an earlier site's address leads, if that is a page that visitors may see. The link's tags go along. */
export async function findRedirect(url: URL) {
  const { targets, namesByPath } = await getIndex();
  const path = spell(url, () => false);
  const target =
    targets.get(spell(url, (name) => Boolean(namesByPath.get(path)?.has(name)))) ?? targets.get(path);
  if (!target) return undefined;
  const { kind, id } = target;
  const isShown =
    kind === "game"
      ? (await getShelf()).byId.has(id)
      : (await getShownCategories()).some(({ slug }) => slug === id);
  return isShown ? pathOf(kind, id) + tagsOf(url) : undefined;
}
