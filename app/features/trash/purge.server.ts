// Erasing the items whose time in the trash is over.
import { sql } from "kysely";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { isOneOf, type Row } from "~db/tables";
import { write, type Writer } from "~db/write";
import { leaveLinks } from "~/features/ads/report-links.server";
import { requireOwner } from "~/features/admins/admins.server";
import { writeRelations } from "~/features/games/store.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { mapFields, type Field } from "~/features/items/fields";
import { toColumns } from "~/features/items/items.server";
import { deleteOldAddresses } from "~/features/redirects/old-addresses.server";
import { invalidate } from "~/lib/runtime/cache.server";
import { KINDS, ownIdOf, type Kind } from "./kinds.server";
import { oldestKept } from "./trash.server";

/** Each item may have a long article, and visitors wait while they are erased. */
const ITEMS_PER_PURGE = 250;

const TEXT_TYPES: Field["type"][] = ["name", "line", "text", "article", "address", "picture"];

async function erase(writer: Writer, kind: Kind, ids: string[]) {
  const { type, keeps } = KINDS[kind];
  const { table, idColumn } = type;
  if (table === "ads" || table === "campaigns") await leaveLinks(writer, table, ids);
  if (!keeps.includes("oldAddresses")) await deleteOldAddresses(writer, kind, ids);
  if (keeps.length === 0) {
    await writer.deleteFrom(table).where(isOneOf(idColumn, ids)).execute();
    return;
  }
  const fields = mapFields(type.fields, (field, name) => {
    if (keeps.includes(name)) return undefined;
    if ("default" in field) return field.default;
    // A required number, date or choice has no empty value, and holds nothing that was written.
    return TEXT_TYPES.includes(field.type) ? "" : undefined;
  });
  await writer.updateTable(table).set(toColumns(type, fields)).where(isOneOf(idColumn, ids)).execute();
  if (kind === "game")
    await writeRelations(
      writer,
      ids.map((id) => ({ id, fields })),
    );
}

/** Returns how many items it purged. */
const purgeSome = () =>
  write(async (writer) => {
    const { rows } = await sql<Pick<Row<"trash">, "kind" | "item_id">>`delete from trash where rowid in (
      select rowid from trash where deleted_at <= ${oldestKept()} limit ${ITEMS_PER_PURGE})
      returning kind, item_id`.execute(writer);
    for (const kind of new Set(rows.map(({ kind }) => kind)))
      await erase(writer, kind, rows.filter((row) => row.kind === kind).map(ownIdOf));
    return rows.length;
  });

export async function purgeOldTrash() {
  while ((await purgeSome()) > 0) {
    invalidate(["oldAddresses"]);
    await letOthersRun();
  }
}

/** Purges the items that were deleted by `upTo`, which are those that the owner saw. Returns their number. */
export async function emptyTrash(actor: Actor, upTo: number) {
  // One transaction marks them as expired. If the purge is interrupted, the next scheduled one finishes it.
  const count = await change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const rows = await writer
      .updateTable("trash")
      .set({ deleted_at: 0 })
      .where("deleted_at", ">", oldestKept())
      .where("deleted_at", "<=", upTo)
      .returning(["kind", "item_id as id", "name"])
      .execute();
    for (const row of rows) record({ ...row, action: "purged", invalidates: [] });
    return rows.length;
  });
  await purgeOldTrash();
  return count;
}
