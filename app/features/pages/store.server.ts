import { sql } from "kysely";
import * as z from "zod";
import { toFlag } from "~db/tables";
import { articleText, SEO_SCHEMAS } from "~/features/articles/schema.server";
import { toSeoColumns } from "~/features/articles/seo";
import { change, type Change } from "~/features/history/change.server";
import { COMMAND, type Action, type Actor } from "~/features/history/history";
import { claimOldAddresses, releaseOldAddresses } from "~/features/redirects/old-addresses.server";
import { oldAddressesSchema } from "~/features/redirects/spelling.server";
import { idsInTrashOf, putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { fieldError } from "~/lib/http/errors";
import { shortSlugOf, takeFreeSlug } from "~/lib/input/slugs";
import { flag, nameText, validate, validateChanges } from "~/lib/input/validation.server";
import type { Topic } from "~/lib/runtime/cache.server";
import { PAGE_LABELS as LABELS, type Page } from "./page";
import { getPage, selectPages } from "./pages.server";

/** Every public page carries these links. */
const MAX_IN_FOOTER = 12;

const changesSchema = z
  .object({
    title: nameText(LABELS.title),
    article: articleText(LABELS.article),
    isHidden: flag(LABELS.isHidden),
    inFooter: flag(LABELS.inFooter),
    oldAddresses: oldAddressesSchema,
    ...SEO_SCHEMAS,
  })
  .partial();
const newPageSchema = changesSchema.extend({ title: nameText(LABELS.title) });

/** History and the trash look items up by id, and a game may have the same slug. */
const ID_PREFIX = "yazi/";
export const historyIdOfPage = (id: string) => ID_PREFIX + id;

const FOOTER_FIELDS = ["title", "isHidden", "inFooter"];

function pageItem(action: Action, id: string, name: string, to: object = {}, from?: object) {
  const movesFooter = action !== "changed" || FOOTER_FIELDS.some((field) => field in to);
  const invalidates: Topic[] = movesFooter ? ["pages", `page:${id}`, "site"] : ["pages", `page:${id}`];
  return { kind: "page" as const, id: historyIdOfPage(id), name, action, to, from, invalidates };
}

/** Checks and stores the fields that are given. */
async function store({ writer }: Change, id: string, fields: Partial<Page>) {
  if (fields.inFooter) {
    const others = await selectPages(writer)
      .select("id")
      .where("in_footer", "=", 1)
      .where("id", "<>", id)
      .execute();
    if (others.length >= MAX_IN_FOOTER)
      throw fieldError(
        "inFooter",
        `Alt bilgide en fazla ${MAX_IN_FOOTER} yazı olabilir. Önce birini oradan çıkarın`,
      );
  }
  await claimOldAddresses(writer, { kind: "page", id }, fields.oldAddresses);
  const { title, article } = fields;
  const flags = { is_hidden: toFlag(fields.isHidden), in_footer: toFlag(fields.inFooter) };
  await writer
    .updateTable("pages")
    .set({ title, article, ...flags, ...toSeoColumns(fields), updated_at: Date.now() })
    .where("id", "=", id)
    .execute();
}

export type NewPage = Partial<Page> & Pick<Page, "title">;
export const parseNewPage = (input: unknown) => validate(newPageSchema, input) as NewPage;

/** It gets its title's slug as its id, unless a page has that or ever had it. Returns the id. */
export async function addPage(transaction: Change, fields: NewPage, created_at = Date.now()) {
  const { writer, record } = transaction;
  const slug = shortSlugOf(fields.title, "yazi");
  const alike = await writer.selectFrom("pages").select("id").where("id", "like", `${slug}%`).execute();
  const id = takeFreeSlug(slug, new Set(alike.map(({ id }) => id)));
  await writer
    .insertInto("pages")
    .values({ id, slug, title: fields.title, created_at, updated_at: created_at })
    .execute();
  await store(transaction, id, fields);
  record(pageItem("added", id, fields.title, fields));
  return id;
}

export async function createPage(actor: Actor, input: unknown) {
  const fields = parseNewPage(input);
  return change(actor, async (transaction) =>
    getPage(await addPage(transaction, fields), transaction.writer),
  );
}

/** Changes the fields that `changesTo` gives, and no others. */
export async function editPage(transaction: Change, id: string, changesTo: (stored: Page) => unknown) {
  const stored = await getPage(id, transaction.writer);
  const changes = validateChanges(changesSchema, stored, changesTo(stored));
  if (Object.keys(changes).length === 0) return;
  await store(transaction, id, changes);
  transaction.record(pageItem("changed", id, changes.title ?? stored.title, changes, stored));
}

export const changePage = (actor: Actor, id: string, changesTo: (stored: Page) => unknown) =>
  change(actor, async (transaction) => {
    await editPage(transaction, id, changesTo);
    return getPage(id, transaction.writer);
  });

export const deletePage = (actor: Actor, id: string) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const rows = await writer
      .updateTable("pages")
      .set({ deleted_at: Date.now() })
      .where("id", "=", id)
      .where("deleted_at", "is", null)
      .returning("title")
      .execute();
    await releaseOldAddresses(writer, "page", [id]);
    const items = rows.map(({ title }) => pageItem("deleted", id, title));
    items.forEach(record);
    return putInTrash(transaction, "page", items);
  });

/** Returns their titles. */
export async function recoverPages(transaction: Change, choice: TrashChoice) {
  const { writer, record } = transaction;
  const items = await takeFromTrash(transaction, "page", choice);
  for (const item of items) {
    const id = item.id.slice(ID_PREFIX.length);
    await writer.updateTable("pages").set({ deleted_at: null }).where("id", "=", id).execute();
    await claimOldAddresses(writer, { kind: "page", id }, (await getPage(id, writer)).oldAddresses);
    record(pageItem("recovered", id, item.name));
  }
  return items.map(({ name }) => name);
}

/** Erases the text of pages that have left the trash. Their titles and addresses stay, to lead to a namesake. */
export const forgetPurgedPages = () =>
  change(COMMAND, ({ writer }) =>
    writer
      .updateTable("pages")
      .set({ article: "" })
      .where("deleted_at", "is not", null)
      .where(sql<boolean>`octet_length(article) > 0`)
      .where(sql`${ID_PREFIX} || id`, "not in", idsInTrashOf("page"))
      .execute(),
  );
