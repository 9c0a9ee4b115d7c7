import { SEO_FIELDS } from "~/features/articles/seo";
import { FACT_NAMES } from "~/features/catalogue/facts";
import { isOwnPicture } from "~/lib/input/addresses";
import { isChecked, textOf, ticksOf, type FormState, type ValuesOf } from "~/lib/input/form";
import type { Game } from "../game";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const PICKER_FILTERS = ["all", "added", "notAdded"] as const;
export type PickerFilter = (typeof PICKER_FILTERS)[number];

export const GAME_FILTERS = {
  favorite: "Favoriler",
  visible: "Görünenler",
  hidden: "Gizliler",
  closed: "Geçici olarak kapalılar",
  noDescription: "Açıklaması olmayanlar",
  noCategory: "Kategorisi olmayanlar",
  reported: "Açılmadığı bildirilenler",
  broken: "Bağlantısı bozuk olanlar",
  troubled: "Bildirilen ya da bozuk olanlar",
  doubtful: "Bağlantısı belirsiz olanlar",
};
export type GameFilter = keyof typeof GAME_FILTERS;

export const GAME_FIELDS = {
  title: textOf,
  coverUrl: textOf,
  iframeUrl: textOf,
  description: textOf,
  isFavorite: isChecked,
  isHidden: isChecked,
  isClosed: isChecked,
  categories: ticksOf,
  nicknames: textOf,
  oldAddresses: textOf,
  article: textOf,
  ...SEO_FIELDS,
  rtp: textOf,
  reels: textOf,
  rows: textOf,
  pays: textOf,
  ways: textOf,
  released: textOf,
  // The AI's text, the description that it took the place of, and the first one that was replaced before that.
  generated: textOf,
  written: textOf,
  original: textOf,
  // When the last pick was made and what it filled in, as a query string.
  picked: textOf,
};
export type GameValues = ValuesOf<typeof GAME_FIELDS>;

/** A game, or some of its fields, as they are typed. */
export const asTyped = (game: Partial<Game>) => ({
  ...game,
  ...Object.fromEntries(FACT_NAMES.map((name) => [name, String(game[name] ?? "").replace(".", ",")])),
  categories: game.categories ?? [],
  nicknames: game.nicknames?.join(", ") ?? "",
  oldAddresses: game.oldAddresses?.join("\n") ?? "",
  article: game.article ?? "",
  isClosed: game.isClosed ?? false,
  seoTitle: game.seoTitle ?? "",
  seoDescription: game.seoDescription ?? "",
});

/** A game from the picker. `at` grows with each visit to the picker. */
export type Picked = GameValues & { at: number };

/**
 * A pick fills in the title and both addresses, except a cover that was uploaded in this form. It gives categories and
 * facts only where the operator has typed none. Back and reload lead to its address again, but it is applied once.
 */
export function withPicked({ base, values }: FormState<GameValues>, picked?: Picked): GameValues {
  const last = new URLSearchParams(values.picked);
  if (!picked || picked.at <= Number(last.get("at"))) return values;
  const known = (["categories", ...FACT_NAMES] as const)
    .filter((name) => ["", last.get(name)].includes(String(values[name] ?? "")))
    .map((name) => [name, picked[name]] as const);
  const isOwnCover = values.coverUrl !== base?.coverUrl && isOwnPicture(values.coverUrl);
  return {
    ...values,
    ...Object.fromEntries(known),
    title: picked.title,
    iframeUrl: picked.iframeUrl,
    coverUrl: (isOwnCover ? values : picked).coverUrl,
    picked: String(new URLSearchParams([["at", picked.at], ...known].map((pair) => pair.map(String)))),
  };
}

export const gameDialog = (id?: string | null) => (id ? `edit/${encodeURIComponent(id)}` : "new");
