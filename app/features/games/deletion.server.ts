import { setImmediate as letOthersRun } from "node:timers/promises";
import { db } from "~db/connection";
import { fromLines, isOneOf } from "~db/tables";
import { change, type Change } from "~/features/history/change.server";
import { COMMAND, type Actor } from "~/features/history/history";
import { idsInTrashOf, putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { AppError } from "~/lib/http/errors";
import { chunksOf } from "~/lib/runtime/chunks";
import { settleConflicts } from "./conflicts.server";
import { GAMES_PER_QUERY } from "./games.server";
import { oldAddressesOf, releaseOldAddresses } from "~/features/redirects/old-addresses.server";
import { gameItem, writeRelations } from "./store.server";

/** Their rows stay as they are, for the trash and for the reports of past days. */
export const deleteGames = (actor: Actor, ids: string[]) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const games = await writer
      .updateTable("games")
      .set({ deleted_at: Date.now() })
      .where(isOneOf("id", ids))
      .where("deleted_at", "is", null)
      .returning(["id", "title as name"])
      .execute();
    await releaseOldAddresses(writer, "game", ids);
    for (const { id, name } of games) record(gameItem("deleted", id, name));
    return putInTrash(transaction, "game", games);
  });

/** Brings all of them back as they were, or throws. Returns their titles. */
export async function recoverGames(transaction: Change, choice: TrashChoice) {
  const { writer, record } = transaction;
  const ids = (await takeFromTrash(transaction, "game", choice)).map(({ id }) => id);
  const games = await writer
    .selectFrom("games")
    .select(["id", "title", oldAddressesOf("game", "games.id").as("addresses")])
    .where(isOneOf("id", ids))
    .execute();
  const edits = games.map(({ id, title, addresses }) => ({
    id,
    name: title,
    fields: { title, oldAddresses: fromLines(addresses) },
  }));
  await settleConflicts(writer, edits, (error, { name }) => {
    const taken = `"${name}" adını artık başka bir oyun kullanıyor. Önce onun adını değiştirin ya da onu silin.`;
    throw error.fields?.title ? new AppError("conflict", taken) : error;
  });
  await writer.updateTable("games").set({ deleted_at: null }).where(isOneOf("id", ids)).execute();
  await writeRelations(writer, edits);
  for (const { id, title } of games) record(gameItem("recovered", id, title));
  return games.map(({ title }) => title);
}

/** Erases what games that have left the trash still hold. Reports need their titles, and their addresses may lead to a namesake. */
export async function forgetPurgedGames() {
  const purged = await db
    .selectFrom("games")
    .select("id")
    .where("deleted_at", "is not", null)
    .where("iframe_url", "<>", "")
    .where("id", "not in", idsInTrashOf("game"))
    .execute();
  for (const chunk of chunksOf(purged, GAMES_PER_QUERY)) {
    await change(COMMAND, async ({ writer }) => {
      const fields = { categories: [], article: "" };
      await writeRelations(
        writer,
        chunk.map(({ id }) => ({ id, fields })),
      );
      await writer
        .updateTable("games")
        .set({ iframe_url: "", cover_url: "", description: "", nicknames: "" })
        .where(
          isOneOf(
            "id",
            chunk.map(({ id }) => id),
          ),
        )
        .execute();
    });
    await letOthersRun();
  }
}
