import { readersOf } from "~/features/items/form";
import { isOwnPicture } from "~/lib/input/addresses";
import { textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import { FACT_NAMES, GAME_FIELDS } from "../game";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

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

export const GAME_FORM = {
  ...readersOf(GAME_FIELDS),
  // For 'Geri al': the AI's text, the description that it replaced, and the one that was replaced before that.
  generated: textOf,
  written: textOf,
  original: textOf,
  // When the last pick was made and what it filled in, as a query string.
  picked: textOf,
};
export type GameValues = ValuesOf<typeof GAME_FORM>;

/** A game from the picker. `at` grows with each visit to the picker. */
export type Picked = GameValues & { at: number };

/**
 * A pick fills in the title and both addresses, except a cover that was uploaded in this form. It gives categories and
 * facts only where the operator has typed none. Back and reload bring the same pick again, and it isn't applied twice.
 */
export function withPicked({ base, values }: FormState<GameValues>, picked?: Picked): GameValues {
  const last = new URLSearchParams(values.picked);
  if (!picked || picked.at <= Number(last.get("at"))) return values;
  const known = (["categories", ...FACT_NAMES] as const)
    .filter((name) => ["", last.get(name)].includes(String(values[name])))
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
