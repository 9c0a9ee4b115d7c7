import { PROVIDER_NAME } from "~/features/catalogue/catalogue.server";
import { selectGames } from "./games.server";
import { providerNameKeyOf } from "./providers";

/** The providers in use, hidden games' too, and the catalogue's. The oldest game's spelling counts. */
async function loadSpellings(exceptId = "") {
  const rows = await selectGames()
    .select("provider")
    .where("id", "<>", exceptId)
    .groupBy("provider")
    .orderBy((row) => row.fn.min("seq"))
    .execute();
  const names = [...rows.flatMap(({ provider }) => provider ?? []), PROVIDER_NAME];
  return new Map(names.reverse().map((name) => [providerNameKeyOf(name), name]));
}

export const suggestProviders = async () =>
  [...(await loadSpellings()).values()].sort((a, b) => a.localeCompare(b, "tr"));

/**
 * Returns a function that gives a name the site's spelling, or else the one that it was first given. The game that is
 * being edited doesn't count, so that a provider's only game can correct its name.
 */
export async function loadProviderSpeller(editedId?: string) {
  const spellings = await loadSpellings(editedId);
  return (name: string) => {
    const key = providerNameKeyOf(name);
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key) ?? name;
  };
}
