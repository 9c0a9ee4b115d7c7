// Reading the operator's pages. store.server.ts writes them.
import { sql, type InferResult } from "kysely";
import { db } from "~db/store";
import { fromLines, isOneOf } from "~db/tables";
import { OPENING_CHARS, summaryOf } from "~/features/articles/markdown";
import { fromColumns, notFound } from "~/features/items/items.server";
import { PUBLISHED_AT, watchSchedule, whereShown } from "~/features/items/publishing.server";
import { oldAddressesOf } from "~/features/redirects/old-addresses.server";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { cached } from "~/lib/runtime/cache.server";
import { PAGE, PAGE_FIELDS, type Page } from "./page";

/** The pages that aren't deleted, newest first. */
export const selectPages = (reader = db) =>
  reader
    .selectFrom("pages")
    .where("deleted_at", "is", null)
    .orderBy(PUBLISHED_AT, "desc")
    .orderBy("seq", "desc");

const LISTED_COLUMNS = Object.values(PAGE_FIELDS).flatMap(({ column }) =>
  column && column !== "article" ? column : [],
);

const withoutArticles = (reader = db) =>
  selectPages(reader)
    .select(["id", "created_at", "published_at", "updated_at", ...LISTED_COLUMNS])
    .select(oldAddressesOf("page", "pages.id").as("addresses"));

const toListedPage = (row: InferResult<ReturnType<typeof withoutArticles>>[number]) => ({
  _id: row.id,
  ...fromColumns(PAGE, row),
  oldAddresses: fromLines(row.addresses),
  publishedAt: row.published_at === null ? null : new Date(row.published_at).toISOString(),
  createdAt: new Date(row.created_at).toISOString(),
  updatedAt: new Date(row.updated_at).toISOString(),
});

/** Hidden ones too. */
export const listPages = async () => (await withoutArticles().execute()).map(toListedPage);

export async function getPage(id: string, reader = db): Promise<Page> {
  const row = await withoutArticles(reader)
    .select("article")
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound(PAGE));
  return { ...toListedPage(row), article: row.article };
}

/** One page of the panel's list. SQLite can't fold a title, so a search reads them all. */
export async function pagesTable(term: string, page: number) {
  const wanted = fold(term);
  const titles = wanted ? await selectPages().select(["id", "title"]).execute() : [];
  const matching = titles.filter(({ title }) => fold(title).includes(wanted)).map(({ id }) => id);
  const query = withoutArticles().$if(wanted !== "", (pages) => pages.where(isOneOf("id", matching)));
  const rows = await pageOf(query, { page, size: LIBRARY_PAGE_SIZE });
  return { ...rows, items: rows.items.map(toListedPage) };
}

/** The pages that visitors may see, by id and newest first. */
export const getShownPages = cached("pages", async () => {
  await watchSchedule("pages");
  const rows = await selectPages()
    .select(["id", "title", "in_footer", "is_no_index", "updated_at", PUBLISHED_AT.as("published_at")])
    .where(whereShown())
    .execute();
  return new Map(rows.map((row) => [row.id, { ...row, key: fold(row.title) }]));
});

/** The first paragraph of each of these pages, by id. */
export async function summariesOf(ids: string[]) {
  const rows = await selectPages()
    .select(["id", sql<string>`substr(article, 1, ${OPENING_CHARS})`.as("opening")])
    .where(isOneOf("id", ids))
    .execute();
  return new Map(rows.map(({ id, opening }) => [id, summaryOf(opening)]));
}
