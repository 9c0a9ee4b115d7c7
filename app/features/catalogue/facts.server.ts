// Facts as people type them, and as a spreadsheet hands them back.
import * as z from "zod";
import { fold } from "~/lib/input/fold";
import { wholeNumber } from "~/lib/input/validation.server";
import { FACT_LABELS as LABELS, PAYS_LABELS } from "./facts";

const MAX_TYPED_CHARS = 40;
const PAYS = Object.keys(PAYS_LABELS) as (keyof typeof PAYS_LABELS)[];
const MONTHS = [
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
].map((starts) => new RegExp(`\\b(${starts})[a-z]*[ .,/-]+(\\d\\d?,? )?\\d{4}$`));

/** Empty text, or a word for that, is unknown. Any other is folded and repaired. */
const typed = <Schema extends z.ZodType>(schema: Schema, repair: (text: string) => unknown) =>
  z.preprocess((value) => {
    if (typeof value !== "string" || value.length > MAX_TYPED_CHARS) return value;
    const text = fold(value);
    return /^(-|n\/?a|nan|null|none|yok|bilinmiyor|)$/.test(text) ? null : repair(text);
  }, schema.nullable());

/** A data tool writes 5.0 for 5 in a column that has gaps. */
const repairCount = (text: string) => text.replace(/[.,]0$/, "");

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

const rtpError = `${LABELS.rtp} 50 ile 100 arasında, 96,50 gibi bir yüzde olmalı`;
const paysError = `${LABELS.pays} şunlardan biri olmalı: ${PAYS.map((pays) => `${PAYS_LABELS[pays]} (${pays})`).join(", ")}`;
const releasedError = `${LABELS.released} 2023-07 gibi bir ay ya da 2023 gibi bir yıl olmalı`;

export const FACT_SCHEMAS = {
  rtp: typed(z.number(rtpError).min(50, rtpError).max(100, rtpError), repairPercent),
  reels: typed(wholeNumber(LABELS.reels, 1, 20), repairCount),
  rows: typed(wholeNumber(LABELS.rows, 1, 20), repairCount),
  pays: typed(
    z.enum(PAYS, paysError),
    (text) => PAYS.find((pays) => fold(PAYS_LABELS[pays]) === text) ?? text,
  ),
  ways: typed(wholeNumber(LABELS.ways, 1, 100_000_000), repairCount),
  released: typed(
    z.string(releasedError).regex(/^(19|20)\d\d(-(0[1-9]|1[0-2]))?$/, releasedError),
    repairMonth,
  ),
};
