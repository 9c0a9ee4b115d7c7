// The games that an upgrade has brought to the catalogue.
import * as z from "zod";
import { db } from "~db/store";
import type { Writer } from "~db/write";
import { CATALOGUE, NEWEST_FIRST } from "~/features/catalogue/catalogue.server";
import { serverState } from "~/features/state/state.server";
import { loadKnownGames } from "./known.server";

/** The symbols that are no news to this site. Whatever else the catalogue has, an upgrade has brought. */
const catalogueSeen = serverState("catalogueSeen", z.array(z.string()));

/** Nothing that the catalogue has now is offered from here on. */
export async function markCatalogueSeen(writer?: Writer) {
  const seen = (await catalogueSeen.get(writer)) ?? [];
  await catalogueSeen.set([...new Set([...seen, ...CATALOGUE.map(({ symbol }) => symbol)])], writer);
}

/** Those that the site neither has nor has deleted, the newest first. */
export async function listNewInCatalogue() {
  const seen = new Set(await catalogueSeen.get());
  const brought = NEWEST_FIRST.filter(({ symbol }) => !seen.has(symbol));
  if (brought.length === 0) return [];
  const known = await loadKnownGames(db.selectFrom("games"));
  const lacking = seen.size > 0 ? brought.filter((entry) => !known.find(entry)) : [];
  // The offer has ended, so the next call needn't read every game.
  if (lacking.length === 0) await markCatalogueSeen();
  return lacking;
}
