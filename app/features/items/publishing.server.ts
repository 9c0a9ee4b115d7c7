// When a game or a page may be seen, and the date that it carries.
import { sql } from "kysely";
import { db } from "~db/store";
import { isOneOf } from "~db/tables";
import type { Writer } from "~db/write";
import { invalidateAllAt } from "~/lib/runtime/cache.server";

type Table = "games" | "pages";

export const whereShown = () => sql<boolean>`(not is_hidden and coalesce(publish_at, 0) <= ${Date.now()})`;

export const PUBLISHED_AT = sql<number>`coalesce(published_at, created_at)`;

/** Call it before keeping a list of what is shown. Whatever is kept then ends when the next item is due. */
export async function watchSchedule(table: Table) {
  const { next } = await db
    .selectFrom(table)
    .select(sql<number | null>`min(publish_at)`.as("next"))
    .where("publish_at", ">", Date.now())
    .executeTakeFirstOrThrow();
  if (next) invalidateAllAt(next);
}

/** For items that have just been written. One without `publishAt` is dated when it is first shown, and keeps that date. */
export const settleDates = (writer: Writer, table: Table, ids: string[]) =>
  sql`update ${sql.table(table)} set published_at = case
      when publish_at is not null then publish_at
      when published_at <= ${Date.now()} then published_at
      when not is_hidden then ${Date.now()} end
    where ${isOneOf("id", ids)}`.execute(writer);
