import { sql } from "kysely";
import { db } from "~db/connection";
import { selectGames } from "~/features/games/games.server";
import { AVERAGE_VISITS_DAYS } from "~/lib/constants";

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
