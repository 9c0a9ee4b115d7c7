import { sql, type Selectable } from "kysely";
import { z } from "zod";
import { db } from "~db/connection";
import { fromLines, toFlag, toLines, type CategoriesTable } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import type { Action, Actor } from "~/features/history/history";
import { articleText } from "~/lib/input/article.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { remembered } from "~/lib/runtime/freshness.server";
import { flag, nameText, validate, validateChanges } from "~/lib/input/validation.server";
import { oldAddressesSchema, refuseTakenAddresses } from "../old-addresses.server";
import { shortSlugOf, takeFreeSlug } from "../slugs";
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
});

export const parseNewCategory = (input: unknown) => validate(categorySchema, input);

export const categoryNotFound = () => new AppError("notFound", CATEGORY_MESSAGES.notFound);
export const tooManyCategories = () => fieldError("name", `En fazla ${MAX_CATEGORIES} kategori olabilir`);

const toCategory = (row: Selectable<CategoriesTable>): Category => ({
  slug: row.slug,
  name: row.name,
  isHidden: Boolean(row.is_hidden),
  oldAddresses: fromLines(row.old_addresses),
  article: row.article,
});

const toColumns = (category: Partial<Category>) => ({
  name: category.name,
  is_hidden: toFlag(category.isHidden),
  old_addresses: toLines(category.oldAddresses),
  article: category.article,
});

/** In the operator's order, hidden ones too. */
export const listCategories = (reader = db) =>
  reader.selectFrom("categories").select(["slug", "name", "is_hidden"]).orderBy("place").execute();

export const getCategories = remembered("categories", listCategories);

/** Each one's name by its slug. Slugs can be numbers, which an object would put first. */
export const nameCategories = async () =>
  new Map((await listCategories()).map(({ slug, name }) => [slug, name]));

export const getCategory = async (slug: string, reader = db) =>
  toCategory(
    await reader
      .selectFrom("categories")
      .selectAll()
      .where("slug", "=", slug)
      .executeTakeFirstOrThrow(categoryNotFound),
  );

/** History looks items up by id, and a game may have the same slug. */
export const historyIdOf = (slug: string) => `kategori/${slug}`;

function categoryItem(action: Action, slug: string, name: string, to?: object, from?: object): ChangedItem {
  return {
    kind: "category",
    id: historyIdOf(slug),
    name,
    action,
    to,
    from,
    outdates: ["categories", "shelf"],
  };
}

async function refuseConflicts(writer: Writer, { name, oldAddresses }: Partial<Category>, id?: string) {
  const isTaken = (other: Pick<Category, "slug" | "name">) =>
    other.slug !== id && fold(other.name) === fold(name ?? "");
  if ((await listCategories(writer)).some(isTaken))
    throw fieldError("name", "Bu adla bir kategori zaten var", "conflict");
  await refuseTakenAddresses(oldAddresses, { kind: "category", id }, writer);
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
  if (added.length > 0) record(categoryItem("added", slug, category.name, category));
}

export async function createCategory(actor: Actor, input: unknown) {
  const category = parseNewCategory(input);
  return change(actor, async (transaction) => {
    const slugs = new Set((await listCategories(transaction.writer)).map(({ slug }) => slug));
    if (slugs.size >= MAX_CATEGORIES) throw tooManyCategories();
    const slug = newCategorySlug(category.name, slugs);
    await refuseConflicts(transaction.writer, category, slug);
    await insertCategory(transaction, slug, category);
  });
}

export const changeCategory = (actor: Actor, slug: string, changesTo: (stored: Category) => unknown) =>
  change(actor, async ({ writer, record }) => {
    const stored = await getCategory(slug, writer);
    const changes = validateChanges(categorySchema.partial(), stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return;
    await refuseConflicts(writer, changes, slug);
    await writer.updateTable("categories").set(toColumns(changes)).where("slug", "=", slug).execute();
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
    await sql`update categories set place = key from json_each(${JSON.stringify(after)}) where slug = value`.execute(
      writer,
    );
    record(categoryItem("changed", slug, name, to, from));
  });

export async function refuseUnknownCategories(slugs: string[] = [], reader = db) {
  if (slugs.length === 0) return;
  const known = (await listCategories(reader)).map(({ slug }) => slug);
  const unknown = slugs.find((slug) => !known.includes(slug));
  if (unknown) throw fieldError("categories", `${CATEGORY_MESSAGES.notFound}: ${unknown}`);
}
