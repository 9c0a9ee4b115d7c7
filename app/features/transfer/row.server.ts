// What one row of a file means.
import {
  addressesOf,
  findEntryBySymbol,
  findEntryByTitle,
  SYMBOL_PATTERN,
} from "~/features/catalogue/catalogue.server";
import { parseGameChanges, parseNewGame, type GameFields } from "~/features/games/schema.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { AppError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import { COLUMN_LABELS, type Row } from "./transfer";

type Cells = Row["cells"];

export const [YES, NO] = ["Evet", "Hayır"];
const YES_WORDS = [YES, "e", "doğru", "var", "true", "t", "yes", "y", "on", "1", "x", "✓", "✔"].map(fold);
const NO_WORDS = [NO, "h", "yanlış", "yok", "false", "f", "no", "n", "off", "0", "-", ""].map(fold);

const invalid = (message: string) => new AppError("invalid", message);

/** No longer than a title may be, and a little more so that one that is too long stays so. */
const shortText = (cell: unknown) => (typeof cell === "string" ? cell.slice(0, MAX_NAME_CHARS + 1) : "");

function flagOf(cells: Cells, column: "isFavorite" | "isHidden") {
  const cell = cells[column];
  if (typeof cell !== "string") return cell;
  const word = fold(shortText(cell)).replace(/[.,]0+$/, "");
  if (YES_WORDS.includes(word)) return true;
  if (NO_WORDS.includes(word)) return false;
  throw invalid(`${COLUMN_LABELS[column]} "${YES}" ya da "${NO}" olmalı, "${shortText(cell)}" değil`);
}

/** An empty address counts as not given, since no game can be without one. */
function givenFields(cells: Cells) {
  const fields = {
    coverUrl: cells.coverUrl || undefined,
    iframeUrl: cells.iframeUrl || undefined,
    description: cells.description,
    isFavorite: flagOf(cells, "isFavorite"),
    isHidden: flagOf(cells, "isHidden"),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

// Folded, so that VS20OLYMPGATE from a Turkish keyboard is found as well.
const symbolOf = (cell: unknown) => fold(shortText(cell));

/** The title that the row stands for, or "". A row without addresses gets the catalogue's spelling. */
export function titleOf(cells: Cells) {
  // A cell in Excel may be broken over two lines.
  const title = shortText(cells.title).replace(/[\t\n\r]/g, " ");
  if (!title) return findEntryBySymbol(symbolOf(cells.symbol))?.title ?? "";
  if (cells.iframeUrl || cells.coverUrl) return title;
  const entry = findEntryByTitle(title) ?? findEntryBySymbol(symbolOf(cells.symbol || title));
  return entry && [entry.key, entry.symbol].includes(fold(title)) ? entry.title : title;
}

/** The row as a new game, with the addresses that it lacks taken from its symbol or the catalogue. */
export function newGameOf(cells: Cells, title: string) {
  if (cells.title && typeof cells.title !== "string") throw invalid(`${COLUMN_LABELS.title} metin olmalı`);
  const given = givenFields(cells);
  if (title && given.iframeUrl && given.coverUrl) return parseNewGame({ ...given, title });

  const symbol = cells.symbol ? symbolOf(cells.symbol) : findEntryByTitle(title)?.symbol;
  if (symbol !== undefined && !SYMBOL_PATTERN.test(symbol))
    throw invalid(
      `${COLUMN_LABELS.symbol} yalnızca harf, rakam ve alt çizgi içerebilir (vs20olympgate gibi)`,
    );
  if (symbol && !title)
    throw invalid(`"${symbol}" sembolü katalogda yok; ${COLUMN_LABELS.title} sütununu da doldurun`);
  if (!symbol && title && !given.iframeUrl && !given.coverUrl) {
    const { iframeUrl, coverUrl, symbol: symbolLabel } = COLUMN_LABELS;
    throw invalid(
      `Bu ad katalogda yok. Adı düzeltin ya da ${symbolLabel} veya ${iframeUrl} ve ${coverUrl} ekleyin`,
    );
  }
  return parseNewGame({ ...(symbol && addressesOf(symbol)), ...given, title });
}

/** The fields that the row has and that differ from the game's. Title and symbol only say which game is meant. */
export const changesOf = (cells: Cells, game: GameFields) => parseGameChanges(game, givenFields(cells));
