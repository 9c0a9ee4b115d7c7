import { sql } from "kysely";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { db } from "~db/store";
import { write } from "~db/write";
import { HISTORY_DAYS } from "~/lib/constants";
import { pageNumber, searchTerm } from "~/lib/http/search-params";
import { DAY_MS } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { kindsShownTo, type Actor, type ChangedField } from "./history";

const ENTRIES_PER_PAGE = 20;
const ITEMS_PER_ENTRY = 3;
/** When one entry is shown by itself, its items are paged. */
const ITEMS_PER_PAGE = 50;

export const readHistoryQuery = (params: URLSearchParams) => ({
  /** An admin's name after an @, or "command". */
  person: params.get("person") ?? "",
  term: searchTerm(params.get("q")),
  item: params.get("item") ?? "",
  entry: params.get("entry") ?? "",
  page: pageNumber(params.get("page")),
});
type HistoryQuery = ReturnType<typeof readHistoryQuery>;

const count = () => db.fn.countAll<number>().as("count");

/** Besides the kinds of their role, everyone sees their own account, as they do in 'Hesabım'. */
const itemsShownTo = (actor: Actor) =>
  db
    .selectFrom("history_items")
    .where((item) =>
      item.or([
        item("kind", "in", kindsShownTo(actor)),
        item.and({ kind: "admin", item_id: actor.admin?.id ?? "" }),
      ]),
    );

const entriesWith = (items: ReturnType<typeof itemsShownTo>) =>
  db
    .selectFrom("history")
    .where(({ exists }) =>
      exists(items.select("entry_id").where("entry_id", "=", sql.ref<string>("history.id"))),
    );

const matchingItems = (actor: Actor, { term, item }: HistoryQuery) =>
  itemsShownTo(actor)
    .$if(item !== "", (items) => items.where("item_id", "=", item))
    .$if(term !== "", (items) => items.where(sql<boolean>`instr(name_key, ${fold(term)}) > 0`));

async function itemsOf(actor: Actor, entryId: string, query: HistoryQuery) {
  const items = matchingItems(actor, query).where("entry_id", "=", entryId);
  const totals = await items.select(["kind", "action", count()]).groupBy(["kind", "action"]).execute();
  const rows = await pageOf(
    items.select(["seq", "kind", "item_id as id", "name", "action", "fields"]).orderBy("seq"),
    query.entry ? { page: query.page, size: ITEMS_PER_PAGE } : { page: 1, size: ITEMS_PER_ENTRY },
  );
  return {
    ...rows,
    totals,
    items: rows.items.map((row) => ({ ...row, fields: JSON.parse(row.fields) as ChangedField[] })),
  };
}

/** Those with an entry that the actor may see. The search ends at each one's first. */
const listPeople = (actor: Actor) =>
  db
    .selectFrom(db.selectFrom("history").select("admin_name as name").distinct().as("people"))
    .select("name")
    .where(({ exists }) =>
      exists(
        entriesWith(itemsShownTo(actor))
          .select("id")
          .where("admin_name", "is", sql.ref<string>("people.name")),
      ),
    )
    .orderBy("name")
    .execute();

/** One page of entries, the latest first, each with the first of its items that match. */
export async function listHistory(actor: Actor, query: HistoryQuery) {
  const { person, item, entry } = query;
  const items = matchingItems(actor, query);
  // One item has few entries, which are quicker found from its side.
  const found = item
    ? db.selectFrom("history").where("id", "in", items.select("entry_id"))
    : entriesWith(items);
  const matching = found
    .$if(person !== "", (rows) =>
      rows.where("admin_name", "is", person === "command" ? null : person.slice(1)),
    )
    .$if(entry !== "", (rows) => rows.where("id", "=", entry));
  const rows = await pageOf(matching.selectAll().orderBy("seq", "desc"), {
    page: query.page,
    size: ENTRIES_PER_PAGE,
  });
  const entries = await Promise.all(
    rows.items.map(async (row) => ({ ...row, ...(await itemsOf(actor, row.id, query)) })),
  );
  const people = await listPeople(actor);
  const shown = (entry && entries[0]) || rows;
  return {
    entries,
    total: rows.total,
    page: shown.page,
    pageCount: shown.pageCount,
    people: people.map(({ name }) => name),
  };
}

export type HistoryPage = Awaited<ReturnType<typeof listHistory>>;

const ITEMS_PER_DELETION = 2000;

/** One entry can have 50,000 items, so they are deleted in batches. */
export async function purgeOldHistory() {
  const oldestKept = Date.now() - HISTORY_DAYS * DAY_MS;
  const old = db.selectFrom("history").select("id").where("at", "<", oldestKept);
  const some = db
    .selectFrom("history_items")
    .select("seq")
    .where("entry_id", "in", old)
    .limit(ITEMS_PER_DELETION);
  const deleteSome = () =>
    write((writer) => writer.deleteFrom("history_items").where("seq", "in", some).executeTakeFirst());
  while ((await deleteSome()).numDeletedRows > 0) await letOthersRun();
  await write((writer) => writer.deleteFrom("history").where("id", "in", old).execute());
}

/** What has been done to accounts since then, except for signing in. The oldest first. */
export const accountChangesSince = (instant: number) =>
  db
    .selectFrom("history")
    .innerJoin("history_items", "entry_id", "history.id")
    .select(["history.id", "admin_name as by", "name", "action"])
    .where("at", ">=", instant)
    .where("task", "is", null)
    .where("kind", "=", "admin")
    .where("action", "<>", "signed in")
    .orderBy("history.seq")
    .execute();
