// A group is a category or a provider: some games that have a page of their own.
import { getProviders, getShownCategories } from "~/features/games/visible-games.server";
import { pathOf } from "~/lib/http/paths";
import { cached, type Topic } from "~/lib/runtime/cache.server";

/** With "responses", so that a list made from a very large library's previous games ends as the responses do. */
const TOPICS: Topic[] = ["categories", "visibleGames", "responses"];

/** `key` names the group in a request for more tiles. */
export const listCategoryGroups = cached(TOPICS, async () =>
  (await getShownCategories()).map((one) => ({ ...one, key: one.slug, path: pathOf("category", one.slug) })),
);

export const listProviderGroups = cached(getProviders, (providers) =>
  providers.map((one) => ({ ...one, key: providerKeyOf(one.slug), path: pathOf("provider", one.slug) })),
);

export const providerKeyOf = (slug: string) => `provider:${slug}`;

export async function findGroup(key: string) {
  const groups = key.startsWith(providerKeyOf("")) ? await listProviderGroups() : await listCategoryGroups();
  return groups.find((group) => group.key === key);
}
