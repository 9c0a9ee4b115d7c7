import { symbolInAddress } from "~/features/catalogue/hosts";
import { coverSymbolsIn, symbolNamedBy } from "~/features/catalogue/symbols";
import { readersOf } from "~/features/items/form";
import { isOwnPicture } from "~/lib/input/addresses";
import { textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import { FACT_NAMES, GAME_FIELDS } from "../game";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const WHERE_CODE_IS =
  "Kod, demonun adresinde “gameSymbol=” ya da “symbol=” sözünden sonra yazar (vs20olympgate gibi).";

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

/** A game from the picker, or only the words that found none there. `at` grows with each visit to the picker. */
export type Picked = GameValues & { at: number };

const NAMING_FIELDS = ["title", "iframeUrl", "coverUrl"] as const;
export const KNOWN_FIELDS = ["categories", ...FACT_NAMES] as const;

/** Whether the field has just what the last pick put in it. */
export const isAsPicked = (values: GameValues, name: keyof GameValues) =>
  new URLSearchParams(values.picked).get(name) === String(values[name]);

export const isUntyped = (values: GameValues, name: keyof GameValues) =>
  String(values[name]).trim() === "" || isAsPicked(values, name);

/**
 * A pick replaces the title and the addresses with those that it has, except a cover that was uploaded in this form. It
 * fills in the rest only where the operator has typed nothing. Back and reload bring the same pick again, and it isn't
 * applied twice.
 */
export function withPicked({ base, values }: FormState<GameValues>, picked?: Picked): GameValues {
  if (!picked || picked.at <= Number(new URLSearchParams(values.picked).get("at"))) return values;
  const isOwnCover = values.coverUrl !== base?.coverUrl && isOwnPicture(values.coverUrl);
  const filled = [
    ...NAMING_FIELDS.filter((name) => picked[name] || isUntyped(values, name)),
    ...KNOWN_FIELDS.filter((name) => isUntyped(values, name)),
  ]
    .filter((name) => name !== "coverUrl" || !isOwnCover)
    .map((name) => [name, picked[name]] as const);
  return {
    ...values,
    ...Object.fromEntries(filled),
    picked: String(new URLSearchParams([["at", picked.at], ...filled].map((pair) => pair.map(String)))),
  };
}

/**
 * The code of the game that is to get the provider's own address. `opened` is the address that the form opened with.
 * Whoever edits a stored game's address and leaves its code, to try another language say, keeps what they typed.
 */
export function typedSymbolOf({ iframeUrl, coverUrl }: GameValues, opened = "") {
  const typed = iframeUrl.trim();
  if (!typed) return symbolNamedBy(coverUrl);
  const symbol = symbolNamedBy(typed);
  const isSameGame = symbol === symbolInAddress(typed) && symbol === symbolNamedBy(opened);
  return typed === opened || isSameGame ? undefined : symbol;
}

/** False if the cover's field is empty, or has something of the provider's that isn't this game's cover. */
export const keepsCover = ({ coverUrl }: GameValues, symbol: string) =>
  symbolNamedBy(coverUrl) ? coverSymbolsIn(coverUrl).includes(symbol) : coverUrl.trim() !== "";

export const gameDialog = (id?: string | null) => (id ? `edit/${encodeURIComponent(id)}` : "new");
