// Bringing items back from the trash, as they were.
import { sql } from "kysely";
import { isOneOf, type Row } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import { KIND_LABELS, type Actor } from "~/features/history/history";
import { historyIdOf, type ItemType, type NamedItem } from "~/features/items/item";
import { changeOf } from "~/features/items/items.server";
import {
  findHolders,
  findReleasedAddresses,
  reclaimOldAddresses,
  refuseTakenAddresses,
  type Holder,
} from "~/features/redirects/old-addresses.server";
import { AppError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { reattachAds } from "./campaign-ads.server";
import { KINDS, ownIdOf, type Kind } from "./kinds.server";
import { selectTrash } from "./trash.server";

/** Some items by their ids in the trash, or all that one deletion took. */
type TrashChoice = { ids: string[] } | { deletion: string };

/** Throws if one of the table's unique indexes refuses the row, as that of the games' titles may. */
async function undelete(writer: Writer, { kind, table, idColumn }: ItemType, { id, name }: NamedItem) {
  const { numAffectedRows } = await sql`update or ignore ${sql.table(table)} set deleted_at = null
    where ${sql.ref(idColumn)} = ${id}`.execute(writer);
  if (numAffectedRows) return;
  const noun = KIND_LABELS[kind].toLowerCase();
  throw new AppError(
    "conflict",
    `"${name}" adını artık başka bir ${noun} kullanıyor. Önce onun adını değiştirin ya da onu silin.`,
  );
}

/** Returns each item's name, with a `cause` if it had to stay. There may be thousands, so addresses are checked in memory. */
async function recoverOfKind(transaction: Change, kind: Kind, rows: Row<"trash">[]) {
  const { writer, record } = transaction;
  const { type, check } = KINDS[kind];
  const addressesById = await findReleasedAddresses(writer, kind, rows.map(ownIdOf));
  const holders: Map<string, Holder> = await findHolders([...addressesById.values()].flat(), writer);
  const outcomes: (NamedItem & { kind: Kind; cause?: string })[] = [];
  for (const row of rows) {
    const item = { kind, id: ownIdOf(row), name: row.name };
    const addresses = addressesById.get(item.id) ?? [];
    try {
      await check?.(writer, item);
      refuseTakenAddresses(holders, item, addresses);
      await undelete(writer, type, item);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      outcomes.push({ ...item, cause: error.message });
      continue;
    }
    for (const address of addresses) holders.set(fold(address), item);
    record(changeOf(type, "recovered", item));
    if (kind === "campaign") await reattachAds(transaction, item, row.detached_ads);
    outcomes.push(item);
  }
  const ids = outcomes.filter(({ cause }) => !cause).map(({ id }) => id);
  await reclaimOldAddresses(writer, kind, ids);
  const trashIds = ids.map((id) => historyIdOf(type, id));
  await writer.deleteFrom("trash").where("kind", "=", kind).where(isOneOf("item_id", trashIds)).execute();
  return outcomes;
}

/** Brings back those of the chosen items that can come back. The others stay, each with its cause. */
export const recoverItems = (actor: Actor, choice: TrashChoice) =>
  change(actor, async (transaction) => {
    const rows = await selectTrash(actor, transaction.writer)
      .selectAll()
      .where("ids" in choice ? isOneOf("item_id", choice.ids) : sql<boolean>`deletion = ${choice.deletion}`)
      .orderBy("deleted_at", "desc")
      .execute();
    if (rows.length === 0)
      throw new AppError("notFound", "Artık çöp kutusunda değil: geri alınmış ya da kalıcı olarak silinmiş.");
    const outcomes = [];
    for (const kind of Object.keys(KINDS) as Kind[]) {
      const ofKind = rows.filter((row) => row.kind === kind);
      outcomes.push(...(await recoverOfKind(transaction, kind, ofKind)));
    }
    return {
      recovered: outcomes.filter(({ cause }) => !cause),
      refused: outcomes.flatMap(({ name, cause }) => (cause ? { name, cause } : [])),
    };
  });
