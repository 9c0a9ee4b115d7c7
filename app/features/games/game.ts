import { PAYS_LABELS } from "~/features/catalogue/facts";
import {
  labelsOf,
  NO_INDEX_FIELD,
  OLD_ADDRESSES_FIELD,
  SEO_FIELDS,
  type FieldsIn,
  type NameWith,
  type Values,
} from "~/features/items/fields";
import type { ItemType } from "~/features/items/item";
import { PUBLISH_AT_FIELD } from "~/features/items/publishing";
import { wordsOf } from "~/features/items/words";
import { MAX_NAME_CHARS, MAX_TEXT_CHARS } from "~/lib/constants";
import { MESSAGES } from "~/lib/http/messages";
import { MAX_CATEGORIES } from "./categories/category";
import { POPULAR_TITLE } from "./messages";

/** In the order of the export's columns. A new field goes last, so that no column moves. */
export const GAME_FIELDS = {
  title: {
    type: "name",
    label: MESSAGES.gameTitle,
    column: "title",
    maxChars: MAX_NAME_CHARS,
    isRequired: true,
    invalidates: ["visibleGames"],
  },
  coverUrl: {
    type: "picture",
    label: "Kapak Resmi URL",
    column: "cover_url",
    isRequired: true,
    invalidates: ["visibleGames"],
  },
  iframeUrl: {
    type: "address",
    label: "Iframe URL",
    column: "iframe_url",
    isRequired: true,
    invalidates: [],
  },
  description: {
    type: "text",
    label: "Açıklama",
    column: "description",
    maxChars: MAX_TEXT_CHARS,
    default: "",
    invalidates: [],
  },
  isFavorite: {
    type: "flag",
    label: "Favori",
    column: "is_favorite",
    default: false,
    invalidates: ["visibleGames"],
  },
  isHidden: {
    type: "flag",
    label: "Gizli",
    column: "is_hidden",
    default: false,
    invalidates: ["visibleGames"],
  },
  /** Their slugs. */
  categories: {
    type: "ids",
    label: "Kategoriler",
    column: null,
    maxCount: MAX_CATEGORIES,
    default: [],
    invalidates: ["visibleGames"],
  },
  nicknames: {
    type: "names",
    label: "Takma Adlar",
    labelOfOne: "Takma ad",
    column: "nicknames",
    maxChars: 60,
    maxCount: 20,
    default: [],
    invalidates: ["visibleGames"],
  },
  /** The percent that comes back in the long run. */
  rtp: {
    type: "percent",
    label: "RTP",
    column: "rtp",
    min: 50,
    default: null,
    invalidates: ["visibleGames"],
    fact: { hint: "Yüzde, 96,50 gibi." },
  },
  reels: {
    type: "wholeNumber",
    label: "Makara Sayısı",
    column: "reels",
    min: 1,
    max: 20,
    default: null,
    invalidates: [],
    fact: {},
  },
  rows: {
    type: "wholeNumber",
    label: "Sıra Sayısı",
    column: "rows",
    min: 1,
    max: 20,
    default: null,
    invalidates: [],
    fact: {},
  },
  pays: {
    type: "choice",
    label: "Ödeme Biçimi",
    column: "pays",
    choices: PAYS_LABELS,
    default: null,
    invalidates: [],
    fact: {},
  },
  ways: {
    type: "wholeNumber",
    label: "Çizgi ya da Yol Sayısı",
    column: "ways",
    min: 1,
    max: 100_000_000,
    default: null,
    invalidates: [],
    fact: {},
  },
  released: {
    type: "month",
    label: "Çıkış Tarihi",
    column: "released",
    default: null,
    invalidates: ["visibleGames"],
    fact: { hint: "2023-07 ya da 2023." },
  },
  oldAddresses: OLD_ADDRESSES_FIELD,
  article: { type: "article", label: "Yazı", column: null, default: "", invalidates: [] },
  /** Its page stays, without the frame, and it leaves the lists. */
  isClosed: {
    type: "flag",
    label: "Geçici olarak kapalı",
    column: "is_closed",
    default: false,
    invalidates: ["visibleGames"],
  },
  ...SEO_FIELDS,
  volatility: {
    type: "choice",
    label: "Volatilite",
    column: "volatility",
    choices: { low: "Düşük", medium: "Orta", high: "Yüksek" },
    default: null,
    invalidates: [],
    fact: {},
  },
  isNoIndex: NO_INDEX_FIELD,
  provider: {
    type: "name",
    label: "Sağlayıcı",
    column: "provider",
    maxChars: 60,
    default: null,
    invalidates: ["visibleGames"],
    fact: {},
  },
  publishAt: { ...PUBLISH_AT_FIELD, invalidates: ["visibleGames"] },
} as const satisfies FieldsIn<"games">;

export const GAME = {
  kind: "game",
  table: "games",
  idColumn: "id",
  nameField: "title",
  fields: GAME_FIELDS,
  idPrefix: "",
  invalidates: (id) => ["games", `game:${id}`],
} as const satisfies ItemType;

export type GameFields = Values<typeof GAME_FIELDS>;

/** A game as the API gives it. */
export interface Game extends GameFields {
  _id: string;
  plays: number;
  /** When it was first shown, or will be. A draft has none. */
  publishedAt: string | null;
  createdAt: string;
  updatedAt: string;
}

/** A list of games leaves the articles out. */
export type ListedGame = Omit<Game, "article">;

export const GAME_LABELS = { ...labelsOf(GAME_FIELDS), plays: "Görüntülenme" };

/** What is known of how a game is built. Null is unknown. */
export const FACT_NAMES = Object.entries(GAME_FIELDS).flatMap(([name, field]) =>
  "fact" in field ? name : [],
) as NameWith<typeof GAME_FIELDS, { fact: object }>[];

export interface CategoryChoice {
  slug: string;
  name: string;
}

export const gameWords = (categories: CategoryChoice[]) =>
  wordsOf(GAME_FIELDS, {
    labels: { reports: "Açılmıyor bildirimi", place: `${POPULAR_TITLE} sırası` },
    nameOfId: (slug) => categories.find((category) => category.slug === slug)?.name,
  });
