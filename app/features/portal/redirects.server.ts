import { loadOldAddresses, spell } from "~/features/games/old-addresses.server";
import { getShelf, getShownCategories, ofShelf } from "~/features/games/shelf.server";
import { pathOf } from "~/lib/http/paths";
import { tagsOf } from "~/lib/http/search-params";
import { INFO_PAGES } from "./portal";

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

const FIXED_PAGES = [pathOf("home"), ...Object.values(INFO_PAGES).map(({ path }) => path)];

/** Whether a path is that of a page that visitors may see. */
export async function isShownPage(path: string) {
  const id = path.slice(path.lastIndexOf("/") + 1);
  if (path === pathOf("game", id)) return (await getShelf()).byId.has(id);
  if (path === pathOf("category", id)) return (await getShownCategories()).some(({ slug }) => slug === id);
  return FIXED_PAGES.includes(path);
}

/** Where an earlier site's address leads, if that is a page that visitors may see. The link's tags go along. */
export async function findRedirect(url: URL) {
  const { targets, namesByPath } = await getIndex();
  const path = spell(url, () => false);
  const target =
    targets.get(spell(url, (name) => Boolean(namesByPath.get(path)?.has(name)))) ?? targets.get(path);
  // Without a target, it may be a page of our own in other letter case.
  const location = target ? pathOf(target.kind, target.id) : path;
  return location !== url.pathname && (await isShownPage(location)) ? location + tagsOf(url) : undefined;
}
