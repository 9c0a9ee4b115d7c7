// Reading the operator's pages. store.server.ts writes them.
import { sql, type InferResult } from "kysely";
import { db } from "~db/store";
import { fromLines, isOneOf } from "~db/tables";
import { OPENING_CHARS, summaryOf } from "~/features/articles/markdown";
import { fromColumns, notFound } from "~/features/items/items.server";
import { PUBLISHED_AT, watchSchedule, whereShown } from "~/features/items/publishing.server";
import { oldAddressesOf } from "~/features/redirects/old-addresses.server";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { dayOf } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { formatDay, truncate } from "~/lib/input/format";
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

/** These pages as a list shows them, each with its first paragraph. */
export async function teasersOf(pages: { id: string; title: string; published_at: number }[]) {
  const rows = await selectPages()
    .select(["id", sql<string>`substr(article, 1, ${OPENING_CHARS})`.as("opening")])
    .where(
      isOneOf(
        "id",
        pages.map(({ id }) => id),
      ),
    )
    .execute();
  const openings = new Map(rows.map(({ id, opening }) => [id, opening]));
  return pages.map(({ id, title, published_at }) => ({
    id,
    title,
    day: formatDay(dayOf(published_at)),
    summary: truncate(SUMMARY_CHARS, summaryOf(openings.get(id) ?? "")),
  }));
}

/** More than a teaser's two lines hold in the widest window. */
const SUMMARY_CHARS = 240;
const SUGGESTED_PAGES = 3;

/** Those in the footer are about the site, and are offered on every page anyway. */
const getArticles = cached(getShownPages, (pages) =>
  [...pages.values()].filter(({ in_footer }) => !in_footer),
);
const getLatestTeasers = cached(getArticles, (pages) => teasersOf(pages.slice(0, SUGGESTED_PAGES + 1)));

/** The latest articles, without the one that is being read. */
export const suggestPages = async (readId?: string) =>
  (await getLatestTeasers()).filter(({ id }) => id !== readId).slice(0, SUGGESTED_PAGES);
