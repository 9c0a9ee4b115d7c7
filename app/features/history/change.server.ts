import { sql } from "kysely";
import { eachOf } from "~db/tables";
import { write, type Writer } from "~db/write";
import { chunksOf } from "~/lib/runtime/chunks";
import { fold } from "~/lib/input/fold";
import { invalidate, type Topic } from "~/lib/runtime/cache.server";
import { log } from "~/lib/runtime/log.server";
import { newId } from "~/lib/runtime/random.server";
import type { Action, Actor, ItemKind, Task } from "./history";

/** What happened to one game, ad or other item. Never give it a password, token or key. */
export interface ChangedItem {
  kind: ItemKind;
  id: string;
  name: string;
  action: Action;
  /** The fields that were written, and an item that holds their old values. */
  to?: object;
  from?: object;
  invalidates: Topic[];
}

/** A change under way. Its work queries through `writer`, and records each item that it writes. */
export interface Change {
  writer: Writer;
  record(item: ChangedItem): void;
}

const ITEMS_PER_QUERY = 1000;

export const onTask = (actor: Actor, name: Task) => ({ ...actor, task: { id: newId(), name } });

const fieldsOf = ({ from, to = {} }: ChangedItem) =>
  Object.entries(to).map(([name, value]) => ({ name, from: from && Reflect.get(from, name), to: value }));

async function store(writer: Writer, { admin, via, task }: Actor, items: ChangedItem[]) {
  // All changes of a task share one entry, which the first change inserts.
  const id = task?.id ?? newId();
  await writer
    .insertInto("history")
    .orIgnore()
    .values({ id, at: Date.now(), admin_name: admin?.username, via, task: task?.name })
    .execute();
  for (const chunk of chunksOf(items, ITEMS_PER_QUERY)) {
    const rows = chunk.map((item) => [
      item.kind,
      item.id,
      item.name,
      fold(item.name),
      item.action,
      fieldsOf(item),
    ]);
    await sql`insert into history_items (entry_id, kind, item_id, name, name_key, action, fields)
      select ${id}, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value -> 5
      from ${eachOf(rows)}`.execute(writer);
  }
}

/**
 * The one way to change what an operator keeps. The work and its entry in history are one transaction, and
 * whatever depends on the result is invalidated before it returns.
 */
export async function change<Result>(actor: Actor, work: (change: Change) => Promise<Result>) {
  const { result, items } = await write(async (writer) => {
    const items: ChangedItem[] = [];
    const result = await work({ writer, record: (item) => items.push(item) });
    if (items.length > 0) await store(writer, actor, items);
    return { result, items };
  });
  invalidate(items.flatMap((item) => item.invalidates));
  // A task logs only its totals, and the command prints what it did.
  if (actor.admin && !actor.task)
    for (const { kind, action, id, name, to = {} } of items)
      log.info({ id, name, fields: Object.keys(to), by: actor.admin.username }, `${kind} ${action}`);
  return result;
}
