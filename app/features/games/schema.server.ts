// A game's validation. Facts are accepted as people type them, and as a spreadsheet hands them back.
import * as z from "zod";
import { findEntryOf, onCoverHost, onGameHost, PROVIDER_NAME } from "~/features/catalogue/catalogue.server";
import { symbolsIn } from "~/features/catalogue/symbols.server";
import type { Field } from "~/features/items/fields";
import { schemaOf, schemasOf, validateChangesOfPage } from "~/features/items/schemas.server";
import { fold } from "~/lib/input/fold";
import { isObject, validate } from "~/lib/input/validation.server";
import { FACT_NAMES, GAME_FIELDS, type GameFields } from "./game";

const MAX_TYPED_CHARS = 40;
/** How each month's name starts, folded, in Turkish and in English. */
export const MONTH_STARTS = [
  "oca|jan",
  "sub|feb",
  "mar",
  "nis|apr",
  "may",
  "haz|jun",
  "tem|jul",
  "agu|aug",
  "eyl|sep",
  "eki|oct",
  "kas|nov",
  "ara|dec",
];
const MONTHS = MONTH_STARTS.map((starts) => new RegExp(`\\b(${starts})[a-z]*[ .,/-]+(\\d\\d?,? )?\\d{4}$`));

/** Takes 96,5, %96.50, and the 0.965 that a cell in a percent format holds. */
function repairPercent(text: string) {
  const number = Number(text.replace(/[% ]/g, "").replace(",", "."));
  return Math.round(number * (number <= 1 ? 10_000 : 100)) / 100;
}

/** Takes 2023, 2023-07, 07.2023, Temmuz 2023, and a day unless its month could be either number, as in 03/04/2023. */
function repairMonth(text: string) {
  const named = MONTHS.findIndex((month) => month.test(text)) + 1;
  const [, first, second] = /^(\d\d?)[/-](\d\d?)[/-]\d{4}\b/.exec(text) ?? [];
  const possible = [...new Set([first, second].map(Number))].filter((number) => number <= 12);
  const month =
    (named || undefined) ??
    (possible.length === 1 ? possible[0] : undefined) ??
    (/^\d{4}[./-](\d\d?)(?:[./-]\d\d?(?:[t ].*)?)?$/.exec(text) ??
      /^(?:\d\d?\.(?=\d+\.))?(\d\d?)[./-]\d{4}\b/.exec(text))?.[1];
  return month ? `${/\d{4}/.exec(text)}-${String(month).padStart(2, "0")}` : text;
}

export const isUnknown = (typed: string) => /^(-|n\/?a|nan|null|none|yok|bilinmiyor|)$/.test(fold(typed));

/** A word for "unknown" is null. A number, month or choice is repaired, and any other text stays as it was typed. */
function readFact(field: Field, typed: string) {
  if (isUnknown(typed)) return null;
  const text = fold(typed);
  // A data tool writes 5.0 for 5 in a column that has gaps.
  if (field.type === "wholeNumber") return text.replace(/[.,]0$/, "");
  if (field.type === "percent") return repairPercent(text);
  if (field.type === "month") return repairMonth(text);
  if (field.type !== "choice") return typed;
  return Object.entries(field.choices).find(([, label]) => fold(label) === text)?.[0] ?? text;
}

const factSchema = (field: Field) =>
  z.preprocess(
    (value) =>
      typeof value === "string" && value.length <= MAX_TYPED_CHARS ? readFact(field, value) : value,
    schemaOf(field),
  );

const { forNew, forChanges } = schemasOf(GAME_FIELDS, {
  coverUrl: schemaOf(GAME_FIELDS.coverUrl).transform(onCoverHost),
  iframeUrl: schemaOf(GAME_FIELDS.iframeUrl).transform(onGameHost),
  ...Object.fromEntries(FACT_NAMES.map((name) => [name, factSchema(GAME_FIELDS[name])])),
});

/** Where the input doesn't say, a game of the catalogue gets its categories and facts, and a newer one its provider. */
export function parseNewGame(input: unknown): GameFields {
  const game = validate(forNew, input);
  const known = Object.entries(
    findEntryOf(game.title, game.iframeUrl)?.known ??
      (symbolsIn(game.iframeUrl).length > 0 ? { provider: PROVIDER_NAME } : {}),
  );
  const notGiven = known.filter(([name]) => isObject(input) && input[name] === undefined);
  return { ...game, ...Object.fromEntries(notGiven) };
}

export const parseGameChanges = (stored: Partial<GameFields>, input: unknown) =>
  validateChangesOfPage(forChanges, stored, input);
