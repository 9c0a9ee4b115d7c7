import { PROVIDER_NAME } from "~/features/catalogue/catalogue.server";
import { fold } from "~/lib/input/fold";
import { selectGames } from "./games.server";

/** The same for "Play'n GO", "playn go" and "play-n-go". */
const keyOf = (name: string) => fold(name).replace(/[\p{P}\s]/gu, "");

/** The providers in use, hidden games' too, and the catalogue's. The oldest game's spelling counts. */
async function loadSpellings() {
  const rows = await selectGames()
    .select("provider")
    .groupBy("provider")
    .orderBy((row) => row.fn.min("seq"))
    .execute();
  const names = [...rows.flatMap(({ provider }) => provider ?? []), PROVIDER_NAME];
  return new Map(names.reverse().map((name) => [keyOf(name), name]));
}

export const suggestProviders = async () =>
  [...(await loadSpellings()).values()].sort((a, b) => a.localeCompare(b, "tr"));

/** Returns a function that gives a name the site's spelling, or else the one that it was first given. */
export async function loadProviderSpeller() {
  const spellings = await loadSpellings();
  return (name: string) => {
    const key = keyOf(name) === "pragmatic" ? keyOf(PROVIDER_NAME) : keyOf(name);
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key);
  };
}
