import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, fromLines } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { LIST_SEPARATOR } from "~/features/items/fields";
import type { NamedItem } from "~/features/items/item";
import { changeOf, fromColumns, notFound, toColumns } from "~/features/items/items.server";
import { schemaOf, schemasOf, validateChangesOfPage } from "~/features/items/schemas.server";
import { claimOldAddresses, oldAddressesOf } from "~/features/redirects/old-addresses.server";
import { fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { shortSlugOf, takeFreeSlug } from "~/lib/input/slugs";
import { validate } from "~/lib/input/validation.server";
import { cached } from "~/lib/runtime/cache.server";
import { CATEGORY, CATEGORY_FIELDS, MAX_CATEGORIES, type Category, type CategoryFields } from "./category";

const { forNew, forChanges } = schemasOf(CATEGORY_FIELDS, {
  name: schemaOf(CATEGORY_FIELDS.name).refine(
    (name) => !LIST_SEPARATOR.test(name),
    `${CATEGORY_FIELDS.name.label} virgül, noktalı virgül ya da | içeremez`,
  ),
});

export const parseNewCategory = (input: unknown) => validate(forNew, input);

export const tooManyCategories = () => fieldError("name", `En fazla ${MAX_CATEGORIES} kategori olabilir`);

/** In the operator's order, hidden ones too. */
export const listCategories = (reader = db) =>
  reader
    .selectFrom("categories")
    .select(["slug", "name", "is_hidden", "is_no_index"])
    .where("deleted_at", "is", null)
    .orderBy("place")
    .execute();

/** A category in the trash keeps its slug. */
export const takenCategorySlugs = async (reader = db) =>
  (await reader.selectFrom("categories").select("slug").execute()).map(({ slug }) => slug);

export const getCategories = cached("categories", listCategories);

/** The categories' names by slug. It is a Map because an object would put numeric slugs first. */
export const nameCategories = async () =>
  new Map((await listCategories()).map(({ slug, name }) => [slug, name]));

export async function getCategory(slug: string, reader = db): Promise<Category> {
  const row = await reader
    .selectFrom("categories")
    .selectAll()
    .select(oldAddressesOf("category", "slug").as("addresses"))
    .where("slug", "=", slug)
    .where("deleted_at", "is", null)
    .executeTakeFirstOrThrow(() => notFound(CATEGORY));
  return { slug, ...fromColumns(CATEGORY, row), oldAddresses: fromLines(row.addresses) };
}

/** For a category that is about to be added, renamed or brought back. */
export async function refuseClashingCategory(writer: Writer, { id, name }: NamedItem) {
  const others = (await listCategories(writer)).filter(({ slug }) => slug !== id);
  if (others.length >= MAX_CATEGORIES) throw tooManyCategories();
  if (others.some((other) => fold(other.name) === fold(name)))
    throw fieldError("name", "Bu adla bir kategori zaten var", "conflict");
}

export const newCategorySlug = (name: string, taken: Set<string>) =>
  takeFreeSlug(shortSlugOf(name, "kategori"), taken);

/** Adds the category at the end of the list, unless its slug has been taken since it was chosen. */
export async function insertCategory({ writer, record }: Change, slug: string, category: CategoryFields) {
  const place = sql<number>`(select coalesce(max(place), 0) + 1 from categories)`;
  const row = { ...toColumns(CATEGORY, category), slug, place };
  const added = await writer.insertInto("categories").orIgnore().values(row).returning("slug").execute();
  if (added.length === 0) return;
  await claimOldAddresses(writer, { kind: "category", id: slug }, category.oldAddresses);
  record(changeOf(CATEGORY, "added", { id: slug, name: category.name }, category));
}

/** Returns its slug. */
export async function createCategory(actor: Actor, input: unknown) {
  const category = parseNewCategory(input);
  return change(actor, async (transaction) => {
    const slug = newCategorySlug(category.name, new Set(await takenCategorySlugs(transaction.writer)));
    await refuseClashingCategory(transaction.writer, { id: slug, name: category.name });
    await insertCategory(transaction, slug, category);
    return slug;
  });
}

/** Changes the fields that `changesTo` gives, and no others. */
export async function editCategory(
  { writer, record }: Change,
  slug: string,
  changesTo: (stored: Category) => unknown,
) {
  const stored = await getCategory(slug, writer);
  const changes = validateChangesOfPage(forChanges, stored, changesTo(stored));
  if (Object.keys(changes).length === 0) return;
  const category = { id: slug, name: changes.name ?? stored.name };
  if (changes.name) await refuseClashingCategory(writer, category);
  // With the slug, there is a column to set also when only the old addresses have changed.
  await writer
    .updateTable("categories")
    .set({ ...toColumns(CATEGORY, changes), slug })
    .where("slug", "=", slug)
    .execute();
  await claimOldAddresses(writer, { kind: "category", id: slug }, changes.oldAddresses);
  record(changeOf(CATEGORY, "changed", category, changes, stored));
}

export const changeCategory = (actor: Actor, slug: string, changesTo: (stored: Category) => unknown) =>
  change(actor, (transaction) => editCategory(transaction, slug, changesTo));

/** Moves it to a place, counted from 1. */
export const moveCategory = (actor: Actor, slug: string, place: number) =>
  change(actor, async ({ writer, record }) => {
    const { name } = await getCategory(slug, writer);
    const before = (await listCategories(writer)).map((category) => category.slug);
    const after = before.filter((other) => other !== slug).toSpliced(place - 1, 0, slug);
    const from = { place: before.indexOf(slug) + 1 };
    const to = { place: after.indexOf(slug) + 1 };
    if (to.place === from.place) return;
    await sql`update categories set place = key from ${eachOf(after)} where slug = value`.execute(writer);
    record(changeOf(CATEGORY, "changed", { id: slug, name }, to, from));
  });
