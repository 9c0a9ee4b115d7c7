import { sql } from "kysely";
import { db } from "~db/store";
import { selectGames } from "~/features/games/games.server";
import { AVERAGE_VISITS_DAYS } from "~/lib/constants";
import type { LeftOutReason } from "./count";

/** The dashboard's figures, over the games and ads that exist now. */
export async function getStats() {
  const games = await selectGames()
    .select([db.fn.countAll<number>().as("count"), sql<number>`total(plays)`.as("plays")])
    .executeTakeFirstOrThrow();
  const ads = await db
    .selectFrom("ads")
    .select([db.fn.countAll<number>().as("count"), sql<number>`total(clicks)`.as("clicks")])
    .where("deleted_at", "is", null)
    .executeTakeFirstOrThrow();
  return {
    totalGames: games.count,
    totalClicks: ads.clicks,
    avgDailyVisits: games.plays / AVERAGE_VISITS_DAYS,
    totalAds: ads.count,
  };
}

/** The impressions of a campaign that the limits have left out. Those of crawlers and the operator aren't among them. */
export async function getLeftOutOf(campaignId: string) {
  const rows = await db
    .selectFrom("campaign_left_out")
    .selectAll()
    .where("campaign_id", "=", campaignId)
    .execute();
  const countOf = (wanted: LeftOutReason) => rows.find(({ reason }) => reason === wanted)?.count ?? 0;
  return { ceiling: countOf("ceiling"), limit: countOf("limit") };
}
