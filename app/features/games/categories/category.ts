import type { FieldWords } from "~/lib/input/format";
import { SEO_LABELS, type Seo } from "~/features/articles/seo";
import { GAME_LABELS } from "../game";

export interface Category extends Seo {
  /** From its first name, and for good. */
  slug: string;
  name: string;
  isHidden: boolean;
  oldAddresses: string[];
  /** Markdown. */
  article: string;
}

export const MAX_CATEGORIES = 200;

/** Between the categories, or the nicknames, in one cell or field. */
export const LIST_SEPARATOR = /[,;|\n]/;

export const CATEGORY_LABELS = {
  name: "Kategori Adı",
  isHidden: GAME_LABELS.isHidden,
  oldAddresses: GAME_LABELS.oldAddresses,
  article: GAME_LABELS.article,
  ...SEO_LABELS,
};

export const CATEGORY_MESSAGES = { notFound: "Kategori bulunamadı" };

export const CATEGORY_WORDS: FieldWords = { labels: { ...CATEGORY_LABELS, place: "Sırası" } };
