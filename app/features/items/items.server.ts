// An item's fields in its row, in history and in the caches.
import { sql } from "kysely";
import { db } from "~db/store";
import { fromLines, isOneOf, type Row } from "~db/tables";
import type { ChangedItem } from "~/features/history/change.server";
import { KIND_LABELS, type Action } from "~/features/history/history";
import { AppError } from "~/lib/http/errors";
import type { Topic } from "~/lib/runtime/cache.server";
import type { Field, NameWith, Value } from "./fields";
import { historyIdOf, type ItemType, type NamedItem } from "./item";

function toStored({ type }: Field, value: unknown) {
  if (typeof value === "boolean") return Number(value);
  if (Array.isArray(value)) return value.join(type === "choices" ? "," : "\n");
  return type === "instant" && typeof value === "string" ? Date.parse(value) : value;
}

function fromStored({ type }: Field, stored: unknown) {
  if (stored === null) return null;
  if (type === "flag") return Boolean(stored);
  if (type === "instant") return new Date(Number(stored)).toISOString();
  if (type === "choices") return String(stored).split(",");
  return type === "names" ? fromLines(String(stored)) : stored;
}

type ColumnOf<Type extends ItemType, Name> = Name extends keyof Type["fields"]
  ? Type["fields"][Name]["column"] & keyof Row<Type["table"]>
  : never;

/** The columns of the fields that are given. An update leaves the others alone. */
export function toColumns<Type extends ItemType, Given extends object>({ fields }: Type, given: Given) {
  const row: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(given)) {
    const field = fields[name];
    if (field?.column && value !== undefined) row[field.column] = toStored(field, value);
  }
  return row as { [Name in keyof Given as ColumnOf<Type, Name>]: Row<Type["table"]>[ColumnOf<Type, Name>] };
}

/** The fields whose columns the row has. */
export function fromColumns<Type extends ItemType, Selected extends object>({ fields }: Type, row: Selected) {
  const item: Record<string, unknown> = {};
  for (const name in fields) {
    const field = fields[name];
    if (field?.column && field.column in row) item[name] = fromStored(field, Reflect.get(row, field.column));
  }
  return item as {
    [Name in NameWith<Type["fields"], { column: keyof Selected }>]: Value<Type["fields"][Name]>;
  };
}

type ColumnIf<F extends Field, Wanted> = F extends { column: infer Column extends string }
  ? Wanted extends F["invalidates"][number]
    ? Column
    : never
  : never;

/** The columns whose change invalidates a topic. A cache that selects only these can't go stale. */
export const columnsInvalidating = <Type extends ItemType, Wanted extends Topic>(
  { fields }: Type,
  topic: Wanted,
) =>
  Object.values(fields).flatMap(({ column, invalidates }) =>
    column && invalidates.includes(topic) ? column : [],
  ) as ColumnIf<Type["fields"][keyof Type["fields"]], Wanted>[];

/** For a change's `record`: the history entry and the topics to invalidate. `to` has the fields that were written. */
export function changeOf(
  type: ItemType,
  action: Action,
  { id, name }: NamedItem,
  to?: object,
  from?: object,
): ChangedItem {
  const touched = action === "changed" ? Object.keys(to ?? {}) : Object.keys(type.fields);
  const topics = touched.flatMap((field) => type.fields[field]?.invalidates ?? []);
  const invalidates = [...new Set([...type.invalidates(id), ...topics])];
  return { kind: type.kind, id: historyIdOf(type, id), name, action, to, from, invalidates };
}

/** Those of the items that exist and aren't deleted. */
export async function findItems({ table, idColumn, nameField }: ItemType, ids: string[], reader = db) {
  const { rows } = await sql<NamedItem>`
    select ${sql.ref(idColumn)} as id, ${sql.ref(nameField)} as name from ${sql.table(table)}
    where deleted_at is null and ${isOneOf(idColumn, ids)}`.execute(reader);
  return rows;
}

export const exists = async (type: ItemType, id: string) => (await findItems(type, [id])).length > 0;

export const notFound = ({ kind }: ItemType) => new AppError("notFound", `${KIND_LABELS[kind]} bulunamadı`);
