import { sql } from "kysely";
import { kept } from "~db/store";
import { write } from "~db/write";
import { getGame, selectGames } from "~/features/games/games.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { Caller } from "~/lib/http/caller.server";
import { DAY_MS } from "~/lib/input/days";
import { invalidate } from "~/lib/runtime/cache.server";
import { Limiter } from "~/lib/runtime/limiter.server";
import { isOverCeiling, limitedVisitorOf } from "./limits.server";

/** Of one game, in a day. */
const MAX_REPORTS_PER_ADDRESS = 3;

/** A visitor can report each game once a day. Their hash changes at midnight. */
const reports = kept(() => new Limiter({ periodMs: DAY_MS, maxKeys: 5000 }));

/** A visitor says that the game doesn't open. */
export async function reportBroken(id: string, caller: Caller) {
  await getGame(id, { withHidden: false });
  const visitor = await limitedVisitorOf(caller);
  const key = `${visitor.hash} ${id}`;
  if (visitor.excludedAs === "crawler" || reports().used(key) > 0) return;
  if (isOverCeiling(visitor, `report ${id}`, MAX_REPORTS_PER_ADDRESS)) return;
  reports().take(key, 1);
  await write((writer) =>
    writer
      .updateTable("games")
      .set({ broken_reports: sql`broken_reports + 1` })
      .where("id", "=", id)
      .execute(),
  ).catch((error: unknown) => {
    reports().reset(key);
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
  reports().resetWhere((key) => key.endsWith(` ${id}`));
}
