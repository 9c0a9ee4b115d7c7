import {
  NO_INDEX_FIELD,
  OLD_ADDRESSES_FIELD,
  SEO_FIELDS,
  type FieldsIn,
  type Values,
} from "~/features/items/fields";
import type { ItemType } from "~/features/items/item";
import { wordsOf } from "~/features/items/words";

export const MAX_CATEGORIES = 200;

export const CATEGORY_FIELDS = {
  name: {
    type: "name",
    label: "Kategori Adı",
    column: "name",
    maxChars: 60,
    isRequired: true,
    invalidates: [],
  },
  isHidden: { type: "flag", label: "Gizli", column: "is_hidden", default: false, invalidates: [] },
  oldAddresses: OLD_ADDRESSES_FIELD,
  article: { type: "article", label: "Yazı", column: "article", default: "", invalidates: [] },
  ...SEO_FIELDS,
  isNoIndex: NO_INDEX_FIELD,
} as const satisfies FieldsIn<"categories">;

export const CATEGORY = {
  kind: "category",
  table: "categories",
  idColumn: "slug",
  nameField: "name",
  fields: CATEGORY_FIELDS,
  idPrefix: "kategori/",
  // Every game's page and API response names its categories.
  invalidates: () => ["categories", "visibleGames", "responses"],
} as const satisfies ItemType;

export type CategoryFields = Values<typeof CATEGORY_FIELDS>;

export interface Category extends CategoryFields {
  /** Made from its first name. It never changes. */
  slug: string;
}

export const CATEGORY_WORDS = wordsOf(CATEGORY_FIELDS, { labels: { place: "Sırası" } });
