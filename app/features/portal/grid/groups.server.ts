// A group is a category or a provider: some games that have a page of their own.
import { getProviders, getShownCategories } from "~/features/games/visible-games.server";
import { pathOf } from "~/lib/http/paths";

/** `key` names the group in a request for more tiles. */
export const listCategoryGroups = async () =>
  (await getShownCategories()).map((one) => ({ ...one, key: one.slug, path: pathOf("category", one.slug) }));

export const listProviderGroups = async () =>
  (await getProviders()).map((one) => ({
    ...one,
    key: providerKeyOf(one.slug),
    path: pathOf("provider", one.slug),
  }));

export const providerKeyOf = (slug: string) => `provider:${slug}`;

export const findGroup = async (key: string) =>
  [...(await listCategoryGroups()), ...(await listProviderGroups())].find((group) => group.key === key);
