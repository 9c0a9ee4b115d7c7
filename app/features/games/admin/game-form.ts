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
  closed: "Geçici Olarak Kapalılar",
  broken: "Bozuk Olabilenler",
  noArticle: "Yazısı Olmayanlar",
  noDescription: "Açıklaması Olmayanlar",
  noCategory: "Kategorisi Olmayanlar",
};
export type GameFilter = keyof typeof GAME_FILTERS;

/** These filters find work to do, which matters most for the games that are played most. */
export const listsByPlays = (only?: GameFilter) =>
  only === "broken" || only === "noArticle" || only === "noDescription";

export const GAME_FORM = {
  ...readersOf(GAME_FIELDS),
  // For 'Geri al': the AI's text, the description that it replaced, and the one that was replaced before that.
  generated: textOf,
  written: textOf,
  original: textOf,
  // When the last pick was made and what it filled in, as a query string.
  picked: textOf,
  // What the operator had written about the game before another was picked, as a query string.
  setAside: textOf,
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

const TEXT_FIELDS = ["description", "article", "nicknames", "seoTitle", "seoDescription"] as const;
const DESCRIBING_FIELDS = [...TEXT_FIELDS, ...KNOWN_FIELDS];
type DescribingField = (typeof DESCRIBING_FIELDS)[number];

const queryOf = (values: object) =>
  String(new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)])));

const fieldsOf = (values: GameValues, names: readonly (keyof GameValues)[]): Partial<GameValues> =>
  Object.fromEntries(names.map((name) => [name, values[name]]));

export function setAsideIn({ setAside }: GameValues): Partial<Pick<GameValues, DescribingField>> {
  const kept = new URLSearchParams(setAside);
  return Object.fromEntries(
    DESCRIBING_FIELDS.flatMap((name) => {
      const text = kept.get(name);
      return text ? [[name, name === "categories" ? text.split(",") : text]] : [];
    }),
  );
}

/** The operator's own values that `next` would replace. */
const replacedBy = (next: Partial<GameValues>, values: GameValues) =>
  fieldsOf(
    values,
    DESCRIBING_FIELDS.filter(
      (name) => name in next && !isUntyped(values, name) && String(next[name]) !== String(values[name]),
    ),
  );

/** Puts back what a pick has set aside. Whatever was typed in those fields since is set aside in its turn. */
export function bringBack(values: GameValues): Partial<GameValues> {
  const back = setAsideIn(values);
  return { ...back, setAside: queryOf(replacedBy(back, values)) };
}

/** Games are told apart by their codes, or else by the titles that were picked. */
function isAnotherGame(values: GameValues, picked: Picked) {
  const code = symbolNamedBy(values.iframeUrl);
  const pickedCode = symbolNamedBy(picked.iframeUrl);
  if (code && pickedCode) return code !== pickedCode;
  const title = new URLSearchParams(values.picked).get("title");
  return Boolean(title) && title !== picked.title;
}

/**
 * A pick replaces the title and the addresses with those that it has, except a cover that was uploaded in this form. If
 * the form was about another game, all texts and facts are replaced too, and the operator's own are set aside.
 * Otherwise it fills in only the empty facts. Back and reload bring the same pick again, and it isn't applied twice.
 */
export function withPicked({ base, values }: FormState<GameValues>, picked?: Picked): GameValues {
  if (!picked || picked.at <= Number(new URLSearchParams(values.picked).get("at"))) return values;
  const isOwnCover = values.coverUrl !== base?.coverUrl && isOwnPicture(values.coverUrl);
  const naming = NAMING_FIELDS.filter(
    (name) => (picked[name] || isUntyped(values, name)) && (name !== "coverUrl" || !isOwnCover),
  );
  const describing = isAnotherGame(values, picked)
    ? DESCRIBING_FIELDS
    : KNOWN_FIELDS.filter((name) => isUntyped(values, name));
  const filled = fieldsOf(picked, [...naming, ...describing]);
  return {
    ...values,
    ...filled,
    picked: queryOf({ at: picked.at, ...filled }),
    setAside: queryOf({ ...setAsideIn(values), ...replacedBy(filled, values) }),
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
