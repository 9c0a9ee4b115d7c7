// Reading the operator's pages. store.server.ts writes them.
import { sql, type Selectable } from "kysely";
import { db } from "~db/connection";
import { fromLines, isOneOf, type PagesTable } from "~db/tables";
import { OPENING_CHARS, summaryOf } from "~/features/articles/markdown";
import { seoOf } from "~/features/articles/seo";
import { oldAddressesOf } from "~/features/redirects/old-addresses.server";
import { AppError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import type { Page } from "./page";

export const pageNotFound = () => new AppError("notFound", "Yazı bulunamadı");

/** The pages that aren't deleted, newest first. */
export const selectPages = (reader = db) =>
  reader
    .selectFrom("pages")
    .where("deleted_at", "is", null)
    .orderBy("created_at", "desc")
    .orderBy("seq", "desc");

const withoutArticles = (reader = db) =>
  selectPages(reader)
    .select([
      "id",
      "title",
      "is_hidden",
      "in_footer",
      "seo_title",
      "seo_description",
      "created_at",
      "updated_at",
    ])
    .select(oldAddressesOf("page", "pages.id").as("addresses"));

const toPage = (
  row: Omit<Selectable<PagesTable>, "seq" | "slug" | "article" | "deleted_at"> & { addresses: string | null },
) => ({
  _id: row.id,
  title: row.title,
  isHidden: Boolean(row.is_hidden),
  inFooter: Boolean(row.in_footer),
  oldAddresses: fromLines(row.addresses),
  ...seoOf(row),
  createdAt: new Date(row.created_at).toISOString(),
  updatedAt: new Date(row.updated_at).toISOString(),
});

/** Hidden ones too. */
export const listPages = async () => (await withoutArticles().execute()).map(toPage);

export async function getPage(id: string, reader = db): Promise<Page> {
  const row = await withoutArticles(reader)
    .select("article")
    .where("id", "=", id)
    .executeTakeFirstOrThrow(pageNotFound);
  return { ...toPage(row), article: row.article };
}

/** Those that visitors may see, by id and newest first. */
export const getShownPages = cached("pages", async () => {
  const rows = await selectPages()
    .select(["id", "title", "in_footer", "created_at", "updated_at"])
    .where("is_hidden", "=", 0)
    .execute();
  return new Map(rows.map((row) => [row.id, { ...row, key: fold(row.title) }]));
});

/** Each one's first paragraph, by its id. */
export async function summariesOf(ids: string[]) {
  const rows = await selectPages()
    .select(["id", sql<string>`substr(article, 1, ${OPENING_CHARS})`.as("opening")])
    .where(isOneOf("id", ids))
    .execute();
  return new Map(rows.map(({ id, opening }) => [id, summaryOf(opening)]));
}
