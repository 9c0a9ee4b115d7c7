import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { write } from "~db/write";
import { getGame, selectGames } from "~/features/games/games.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { Caller } from "~/lib/http/caller.server";
import { invalidate } from "~/lib/runtime/cache.server";
import { CEILINGS } from "./count";
import { isCrawler } from "./crawlers.server";
import { isOverCeiling, limitedVisitorOf } from "./limits.server";

// A visitor's hash changes daily, so each is heard once a day about each game.
const heard = new LRUCache<string, true>({ max: 5000 });

/** A visitor says that the game doesn't open. */
export async function reportBroken(id: string, caller: Caller) {
  await getGame(id, { withHidden: false });
  const visitor = await limitedVisitorOf(caller);
  const key = `${visitor.hash} ${id}`;
  if (isCrawler(caller.userAgent) || heard.has(key)) return;
  if (isOverCeiling(visitor, `report ${id}`, CEILINGS.reports)) return;
  heard.set(key, true);
  await write((writer) =>
    writer
      .updateTable("games")
      .set({ broken_reports: sql`broken_reports + 1` })
      .where("id", "=", id)
      .execute(),
  ).catch((error: unknown) => {
    heard.delete(key);
    throw error;
  });
  invalidate(["marks"]);
}

export async function clearBrokenReports(actor: Actor, id: string) {
  await change(actor, async ({ writer, record }) => {
    const game = await selectGames(writer)
      .select(["title", "broken_reports as reports"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (!game?.reports) return;
    await writer.updateTable("games").set({ broken_reports: 0 }).where("id", "=", id).execute();
    record({
      kind: "game",
      id,
      name: game.title,
      action: "changed",
      from: game,
      to: { reports: 0 },
      invalidates: ["marks"],
    });
  });
  for (const key of [...heard.keys()]) if (key.endsWith(` ${id}`)) heard.delete(key);
}
