// Where an address leads when we have no page at it.
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { PROVIDER_TAXONOMY, providerNameKeyOf } from "~/features/games/providers";
import { getProviders, getVisibleGames, getShownCategories } from "~/features/games/visible-games.server";
import { getShownPages } from "~/features/pages/pages.server";
import {
  findNamesakes,
  loadEveryOldAddress,
  nameTargets,
  pathOfTarget,
  targetAt,
  type Target,
} from "~/features/redirects/old-addresses.server";
import { findCopyAt, hasMovedIn } from "~/features/redirects/old-pictures.server";
import { spell } from "~/features/redirects/spelling.server";
import { readWordPressPath } from "~/features/redirects/wordpress-forms";
import { OLD_HOME_PARAMS, pathOf } from "~/lib/http/paths";
import { tagsOf } from "~/lib/http/tags.server";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";

const getIndex = cached("oldAddresses", async () => {
  const rows = await loadEveryOldAddress();
  const targets = new Map<string, Target>(rows.map((row) => [row.key, row]));
  // For each path, the parameters that tell its old addresses apart. A link may carry any others.
  const namesByPath = new Map<string, Set<string>>();
  for (const { key } of rows.filter(({ key }) => key.includes("?"))) {
    const [path = "", query] = key.split("?");
    for (const name of new URLSearchParams(query).keys())
      namesByPath.set(path, (namesByPath.get(path) ?? new Set<string>()).add(name));
  }
  return { targets, namesByPath };
});

/** The pages of a kind that visitors may see, by id. `key` is the folded title. */
async function shownOf(
  kind: Exclude<Target["kind"], "fixed">,
): Promise<Map<string, { id: string; key: string }>> {
  if (kind === "game") return (await getVisibleGames()).withPages;
  if (kind === "page") return getShownPages();
  return new Map((await getShownCategories()).map(({ slug, name }) => [slug, { id: slug, key: fold(name) }]));
}

const isShown = async ({ kind, id }: Target) => kind === "fixed" || (await shownOf(kind)).has(id);

/** Whether a path is that of a page that visitors may see. */
export async function isShownPage(path: string) {
  const target = targetAt(path);
  return target
    ? isShown(target)
    : (await getProviders()).some(({ slug }) => pathOf("provider", slug) === path);
}

/** The target's own page or, if it was deleted, the page of another item that has or once had the same title. */
async function shownPathOf({ kind, id }: Target) {
  if (kind === "fixed" || (await isShown({ kind, id }))) return pathOfTarget({ kind, id });
  const [deleted] = await nameTargets([{ kind, id }], { isDeleted: true });
  if (!deleted) return undefined;
  const shown = await shownOf(kind);
  const key = fold(deleted.name);
  const successor =
    (await findNamesakes({ kind, id })).find((other) => shown.has(other)) ??
    [...shown.values()].find((other) => other.key === key)?.id;
  return successor && pathOf(kind, successor);
}

/** The sitemaps of WordPress itself, Yoast, Rank Math, All in One SEO, SEOPress and XML Sitemaps. */
const OLD_SITEMAP = /^\/(sitemaps\/)?(?=.*sitemap)[\w-]+\.xml(\.gz)?$/;

/** WordPress has a feed under every list, in several formats, and once had a script for each. */
const OLD_FEED = /\/(feed|rss2?|atom|rdf|wp-(feed|rss2?|atom|rdf|commentsrss2)\.php)$/;

/** Our page for what was a provider's page in WordPress, such as /game-provider/playn-go. */
async function findProviderPath(path: string) {
  const [taxonomy = "", name = ""] = fold(path).split("/").slice(-2);
  if (!PROVIDER_TAXONOMY.test(taxonomy)) return undefined;
  const key = providerNameKeyOf(name);
  const provider = (await getProviders()).find((one) => providerNameKeyOf(one.name) === key);
  return provider && pathOf("provider", provider.slug);
}

/** Whether the home page's address names a post, as /?p=123 does. */
export const namesOldPage = ({ searchParams }: URL) => OLD_HOME_PARAMS.some((name) => searchParams.has(name));

async function findLocation(url: URL) {
  const { targets, namesByPath } = await getIndex();
  const whole = spell(url, () => false);
  const { bare, stem, paths, isLaterPage, isArchive } = readWordPressPath(whole);
  const isFeed = !bare.startsWith("/api/") && (OLD_FEED.test(bare) || url.searchParams.has("feed"));
  // An unknown /?p=123 is neither the home page nor where a stored /index.php leads.
  const namesPost = bare === pathOf("home") && namesOldPage(url);
  for (const path of new Set([...paths, namesPost ? "/index.php" : whole])) {
    const names = namesByPath.get(fold(path));
    const query = spell(url, (name) => Boolean(names?.has(fold(name)))).slice(whole.length);
    const stored = [path + query, path]
      .filter((address) => !namesPost || address.includes("?"))
      .flatMap((address) => [address, fold(address)])
      .map((key) => targets.get(key));
    // It may also be a page of our own in other letter case.
    const own = namesPost ? undefined : targetAt(fold(path));
    for (const target of [...stored, own]) {
      // A post's feed held its comments, and leads to the post. A list's leads to our feed.
      if (isFeed && (target?.kind === "category" || target?.kind === "fixed")) continue;
      const location = target && (await shownPathOf(target));
      if (location) return location;
    }
  }
  if (isFeed) return pathOf("feed");
  const providerPath = await findProviderPath(stem);
  if (providerPath) return providerPath;
  if (OLD_SITEMAP.test(whole)) return pathOf("sitemap");
  if (isLaterPage || (isArchive && (await hasMovedIn()))) return pathOf("home");
  const copy = await findCopyAt(url);
  return copy && fileOfOwnPicture(copy) ? copy : undefined;
}

/** Where an earlier address leads, if that is a page that visitors may see. Tracking parameters are kept. */
export async function findRedirect(url: URL) {
  const location = await findLocation(url);
  const isElsewhere = location !== url.pathname || namesOldPage(url);
  return location && isElsewhere ? location + tagsOf(url) : undefined;
}
