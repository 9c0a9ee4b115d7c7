// How many different visitors see a campaign, or an ad outside one, in a day.
import { sql } from "kysely";
import { eachOf } from "~db/tables";
import type { Writer } from "~db/write";
import { Sums } from "./sums.server";
import { shortHash } from "./visitors.server";

/** One impression. `hash` is its visitor's. */
export type Sighting = { day: string; itemId: string; hash: string };

/** Who has seen what is kept among the day's hashes, and is erased with them. */
export async function storeReach(writer: Writer, sightings: Sighting[]) {
  if (sightings.length === 0) return;
  const pairs = sightings.map(({ day, itemId, hash }) => [day, shortHash(`${hash} saw ${itemId}`)] as const);
  const { rows } = await sql<{ hash: string }>`insert or ignore into visitor_hashes (day, hash)
    select value ->> 0, value ->> 1 from ${eachOf(pairs)} returning hash`.execute(writer);
  const firsts = new Set(rows.map(({ hash }) => hash));
  const reachDays = new Sums("reach_days", ["item_id", "day"], ["visitors", "impressions"]);
  sightings.forEach(({ day, itemId }, index) => {
    const visitors = Number(firsts.delete(pairs[index]?.[1] ?? ""));
    reachDays.add({ item_id: itemId, day, visitors, impressions: 1 });
  });
  await reachDays.store(writer);
}
