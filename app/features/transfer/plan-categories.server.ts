import {
  listCategories,
  newCategorySlug,
  parseNewCategory,
  takenCategorySlugs,
  tooManyCategories,
} from "~/features/games/categories/categories.server";
import { MAX_CATEGORIES } from "~/features/games/categories/category";
import { fold, slugify } from "~/lib/input/fold";

export interface NewCategory {
  slug: string;
  name: string;
}

/** The site's categories, and those that an import would add to them. */
export async function planCategories() {
  const stored = await listCategories();
  const takenSlugs = await takenCategorySlugs();
  const names = new Map(stored.map(({ slug, name }) => [slug, name]));
  const slugs = new Map(stored.map(({ slug, name }) => [fold(name), slug]));
  /** Our pages call the category 'Şeker' "Şeker Slotları", and so do other sites. */
  const find = (name: string) =>
    slugs.get(fold(name)) ??
    (names.has(slugify(name)) ? slugify(name) : slugs.get(fold(name).replace(/ (slotlari|oyunlari)$/, "")));
  return {
    find,
    nameOf: (slug: string) => names.get(slug) ?? slug,

    /** The slugs of a row's names, and the categories that they would need. */
    resolve(wanted: string[]) {
      const added = new Map<string, NewCategory>();
      function slugOf(name: string) {
        const key = fold(name);
        const known = find(name) ?? added.get(key)?.slug;
        if (known) return known;
        if (names.size + added.size >= MAX_CATEGORIES) throw tooManyCategories();
        const addedSlugs = [...added.values()].map(({ slug }) => slug);
        const taken = new Set([...takenSlugs, ...names.keys(), ...addedSlugs]);
        const category = { name: parseNewCategory({ name }).name, slug: newCategorySlug(name, taken) };
        added.set(key, category);
        return category.slug;
      }
      return { slugs: wanted.map(slugOf), added: [...added.values()] };
    },

    /** Call this once the row that needs the category is known to be valid. */
    add({ slug, name }: NewCategory) {
      names.set(slug, name);
      slugs.set(fold(name), slug);
    },
  };
}
