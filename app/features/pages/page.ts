import {
  labelsOf,
  NO_INDEX_FIELD,
  OLD_ADDRESSES_FIELD,
  SEO_FIELDS,
  type FieldsIn,
  type Values,
} from "~/features/items/fields";
import type { ItemType } from "~/features/items/item";
import { PUBLISH_AT_FIELD } from "~/features/items/publishing";
import { wordsOf } from "~/features/items/words";
import { MAX_NAME_CHARS } from "~/lib/constants";

/** The fields that the footer shows invalidate "site", because the footer is on every page. */
export const PAGE_FIELDS = {
  title: {
    type: "name",
    label: "Başlık",
    column: "title",
    maxChars: MAX_NAME_CHARS,
    isRequired: true,
    invalidates: ["site"],
  },
  article: { type: "article", label: "Yazı", column: "article", default: "", invalidates: [] },
  isHidden: { type: "flag", label: "Gizli", column: "is_hidden", default: false, invalidates: ["site"] },
  inFooter: {
    type: "flag",
    label: "Alt bilgide",
    column: "in_footer",
    default: false,
    invalidates: ["site"],
  },
  oldAddresses: OLD_ADDRESSES_FIELD,
  ...SEO_FIELDS,
  isNoIndex: NO_INDEX_FIELD,
  publishAt: { ...PUBLISH_AT_FIELD, invalidates: ["site"] },
} as const satisfies FieldsIn<"pages">;

export const PAGE = {
  kind: "page",
  table: "pages",
  idColumn: "id",
  nameField: "title",
  fields: PAGE_FIELDS,
  idPrefix: "yazi/",
  invalidates: (id) => ["pages", `page:${id}`],
} as const satisfies ItemType;

export type PageFields = Values<typeof PAGE_FIELDS>;

/** One of the operator's own pages, as the API gives it. A list of pages leaves the articles out. */
export interface Page extends PageFields {
  /** The slug of its first title. */
  _id: string;
  /** When it was first shown, or will be. A draft has none. */
  publishedAt: string | null;
  createdAt: string;
  updatedAt: string;
}

export const PAGE_LABELS = labelsOf(PAGE_FIELDS);

export const PAGE_WORDS = wordsOf(PAGE_FIELDS);
