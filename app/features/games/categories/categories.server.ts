import { sql } from "kysely";
import * as z from "zod";
import { db } from "~db/connection";
import { eachOf, fromLines, toFlag } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import { COMMAND, type Action, type Actor } from "~/features/history/history";
import { idsInTrashOf, putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { articleText, SEO_SCHEMAS } from "~/features/articles/schema.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { flag, nameText, validate, validateChanges } from "~/lib/input/validation.server";
import {
  claimOldAddresses,
  oldAddressesOf,
  releaseOldAddresses,
  setOldAddresses,
} from "~/features/redirects/old-addresses.server";
import { oldAddressesSchema } from "~/features/redirects/spelling.server";
import { shortSlugOf, takeFreeSlug } from "~/lib/input/slugs";
import { seoOf, toSeoColumns } from "~/features/articles/seo";
import {
  CATEGORY_MESSAGES,
  CATEGORY_LABELS as LABELS,
  LIST_SEPARATOR,
  MAX_CATEGORIES,
  type Category,
} from "./category";

const MAX_CATEGORY_NAME_CHARS = 60;

const categorySchema = z.object({
  name: nameText(LABELS.name, MAX_CATEGORY_NAME_CHARS).refine(
    (name) => !LIST_SEPARATOR.test(name),
    `${LABELS.name} virgül, noktalı virgül ya da | içeremez`,
  ),
  isHidden: flag(LABELS.isHidden).optional(),
  oldAddresses: oldAddressesSchema.optional(),
  article: articleText(LABELS.article).optional(),
  seoTitle: SEO_SCHEMAS.seoTitle.optional(),
  seoDescription: SEO_SCHEMAS.seoDescription.optional(),
});

export const parseNewCategory = (input: unknown) => validate(categorySchema, input);

export const categoryNotFound = () => new AppError("notFound", CATEGORY_MESSAGES.notFound);
export const tooManyCategories = () => fieldError("name", `En fazla ${MAX_CATEGORIES} kategori olabilir`);

const toColumns = (category: Partial<Category>) => ({
  name: category.name,
  is_hidden: toFlag(category.isHidden),
  article: category.article,
  ...toSeoColumns(category),
});

/** In the operator's order, hidden ones too. */
export const listCategories = (reader = db) =>
  reader
    .selectFrom("categories")
    .select(["slug", "name", "is_hidden"])
    .where("deleted_at", "is", null)
    .orderBy("place")
    .execute();

/** Those in the trash too, whose slugs stay theirs. */
export const takenCategorySlugs = async (reader = db) =>
  (await reader.selectFrom("categories").select("slug").execute()).map(({ slug }) => slug);

export const getCategories = cached("categories", listCategories);

/** Each one's name by its slug. Slugs can be numbers, which an object would put first. */
export const nameCategories = async () =>
  new Map((await listCategories()).map(({ slug, name }) => [slug, name]));

export async function getCategory(slug: string, reader = db): Promise<Category> {
  const { name, is_hidden, addresses, article, ...row } = await reader
    .selectFrom("categories")
    .select(["name", "is_hidden", "article", "seo_title", "seo_description"])
    .select(oldAddressesOf("category", "slug").as("addresses"))
    .where("slug", "=", slug)
    .where("deleted_at", "is", null)
    .executeTakeFirstOrThrow(categoryNotFound);
  return {
    slug,
    name,
    isHidden: Boolean(is_hidden),
    oldAddresses: fromLines(addresses),
    article,
    ...seoOf(row),
  };
}

/** History and the trash look items up by id, and a game may have the same slug. */
const ID_PREFIX = "kategori/";
export const historyIdOf = (slug: string) => ID_PREFIX + slug;

function categoryItem(action: Action, slug: string, name: string, to?: object, from?: object): ChangedItem {
  return {
    kind: "category",
    id: historyIdOf(slug),
    name,
    action,
    to,
    from,
    // Every game's page and API answer names its categories.
    invalidates: ["categories", "visibleGames", "responses"],
  };
}

async function refuseNamesake(writer: Writer, name: string | undefined, slug: string) {
  const others = (await listCategories(writer)).filter((other) => other.slug !== slug);
  if (name && others.some((other) => fold(other.name) === fold(name)))
    throw fieldError("name", "Bu adla bir kategori zaten var", "conflict");
}

async function refuseOneMore(writer: Writer) {
  if ((await listCategories(writer)).length >= MAX_CATEGORIES) throw tooManyCategories();
}

export const newCategorySlug = (name: string, taken: Set<string>) =>
  takeFreeSlug(shortSlugOf(name, "kategori"), taken);

/** For a caller's own change. It goes last, and does nothing if the slug has been taken meanwhile. */
export async function insertCategory(
  { writer, record }: Change,
  slug: string,
  category: z.output<typeof categorySchema>,
) {
  const place = sql<number>`(select coalesce(max(place), 0) + 1 from categories)`;
  const row = { ...toColumns(category), name: category.name, slug, place };
  const added = await writer.insertInto("categories").orIgnore().values(row).returning("slug").execute();
  if (added.length === 0) return;
  await claimOldAddresses(writer, { kind: "category", id: slug }, category.oldAddresses);
  record(categoryItem("added", slug, category.name, category));
}

export async function createCategory(actor: Actor, input: unknown) {
  const category = parseNewCategory(input);
  return change(actor, async (transaction) => {
    await refuseOneMore(transaction.writer);
    const slug = newCategorySlug(category.name, new Set(await takenCategorySlugs(transaction.writer)));
    await refuseNamesake(transaction.writer, category.name, slug);
    await insertCategory(transaction, slug, category);
  });
}

export const changeCategory = (actor: Actor, slug: string, changesTo: (stored: Category) => unknown) =>
  change(actor, async ({ writer, record }) => {
    const stored = await getCategory(slug, writer);
    const changes = validateChanges(categorySchema.partial(), stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return;
    await refuseNamesake(writer, changes.name, slug);
    await writer
      .updateTable("categories")
      .set({ ...toColumns(changes), slug })
      .where("slug", "=", slug)
      .execute();
    await claimOldAddresses(writer, { kind: "category", id: slug }, changes.oldAddresses);
    record(categoryItem("changed", slug, changes.name ?? stored.name, changes, stored));
  });

/** Moves it to a place, counted from 1. */
export const moveCategory = (actor: Actor, slug: string, place: number) =>
  change(actor, async ({ writer, record }) => {
    const { name } = await getCategory(slug, writer);
    const before = (await listCategories(writer)).map((category) => category.slug);
    const after = before.filter((other) => other !== slug).toSpliced(place - 1, 0, slug);
    const [to, from] = [after, before].map((order) => ({ place: order.indexOf(slug) + 1 }));
    if (to?.place === from?.place) return;
    await sql`update categories set place = key from ${eachOf(after)} where slug = value`.execute(writer);
    record(categoryItem("changed", slug, name, to, from));
  });

/** Its games stay on the site, and are in it again if it comes back. */
export const deleteCategory = (actor: Actor, slug: string) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const rows = await writer
      .updateTable("categories")
      .set({ deleted_at: Date.now() })
      .where("slug", "=", slug)
      .where("deleted_at", "is", null)
      .returning("name")
      .execute();
    await releaseOldAddresses(writer, "category", [slug]);
    for (const { name } of rows) record(categoryItem("deleted", slug, name));
    return putInTrash(
      transaction,
      "category",
      rows.map(({ name }) => ({ id: historyIdOf(slug), name })),
    );
  });

/** Returns their names. */
export async function recoverCategories(transaction: Change, choice: TrashChoice) {
  const { writer, record } = transaction;
  const items = await takeFromTrash(transaction, "category", choice);
  for (const { id, name } of items) {
    const slug = id.slice(ID_PREFIX.length);
    await refuseOneMore(writer);
    await writer.updateTable("categories").set({ deleted_at: null }).where("slug", "=", slug).execute();
    await refuseNamesake(writer, name, slug);
    await claimOldAddresses(
      writer,
      { kind: "category", id: slug },
      (await getCategory(slug, writer)).oldAddresses,
    );
    record(categoryItem("recovered", slug, name));
  }
  return items.map(({ name }) => name);
}

/** Once a category has left the trash, nothing needs its row, and its slug is free again. */
export const forgetPurgedCategories = () =>
  change(COMMAND, async ({ writer }) => {
    const purged = await writer
      .deleteFrom("categories")
      .where("deleted_at", "is not", null)
      .where(sql`${ID_PREFIX} || slug`, "not in", idsInTrashOf("category"))
      .returning("slug")
      .execute();
    await setOldAddresses(writer, "category", new Map(purged.map(({ slug }) => [slug, []])));
  });
