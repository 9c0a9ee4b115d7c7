// What one row of a file means.
import { decodeHTMLStrict } from "entities";
import { hasFormatting, markdownOf } from "~/features/articles/from-html";
import { withLineBreaks } from "~/features/articles/line-breaks";
import { MAX_HTML_CHARS } from "~/features/articles/schema.server";
import {
  addressesOf,
  findEntryBySymbol,
  findEntryByTitle,
  findEntryOf,
  SYMBOL_PATTERN,
} from "~/features/catalogue/catalogue.server";
import { launchedSymbolsIn, symbolNamedBy } from "~/features/catalogue/symbols";
import { isProvidersSymbol, symbolsIn } from "~/features/catalogue/symbols.server";
import { MAX_CATEGORIES } from "~/features/games/categories/category";
import { GAME_FIELDS, type GameFields } from "~/features/games/game";
import { isUnknown, parseGameChanges, parseNewGame } from "~/features/games/schema.server";
import type { StoredGame } from "~/features/games/store.server";
import { LIST_SEPARATOR, mapFields, type Field } from "~/features/items/fields";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { repairAddress } from "~/lib/input/pasted.server";
import { isObject, MAX_PASTED_CHARS } from "~/lib/input/validation.server";
import { COLUMN_LABELS, CONTINUED, type Cells, type Column } from "./columns";
import { instantOfWritten } from "./instants.server";
import { NO, YES } from "./transfer";
import { UNSAFE_BECAUSE } from "./unsafe-frames";
import { whyUnsafe } from "./unsafe-frames.server";

const YES_WORDS = [YES, "e", "doğru", "var", "true", "t", "yes", "y", "on", "1", "x", "✓", "✔"].map(fold);
const NO_WORDS = [NO, "h", "yanlış", "yok", "false", "f", "no", "n", "off", "0", "-", ""].map(fold);

const invalid = (message: string) => new AppError("invalid", message);

/** No longer than a title may be, and a little more so that one that is too long stays so. */
const shortText = (cell: unknown) => (typeof cell === "string" ? cell.slice(0, MAX_NAME_CHARS + 1) : "");

function flagOf(cells: Cells, column: Column) {
  const cell = cells[column];
  if (typeof cell !== "string") return cell;
  const word = fold(shortText(cell)).replace(/[.,]0+$/, "");
  if (YES_WORDS.includes(word)) return true;
  if (NO_WORDS.includes(word)) return false;
  throw invalid(`${COLUMN_LABELS[column]} "${YES}" ya da "${NO}" olmalı, "${shortText(cell)}" değil`);
}

function instantOf(cells: Cells, column: Column) {
  const cell = cells[column];
  if (typeof cell !== "string") return cell;
  if (isUnknown(shortText(cell))) return null;
  const instant = instantOfWritten(cell);
  if (!Number.isNaN(instant)) return new Date(instant).toISOString();
  throw invalid(
    `${COLUMN_LABELS[column]} 29.03.2027 14:05 gibi gün.ay.yıl ve saat olmalı, "${shortText(cell)}" değil`,
  );
}

/** A row with an id was exported by Makara, so its cells are taken literally. */
export const idOf = ({ _id }: Cells) => shortText(_id);

/** WordPress stores ’ as &#8217;. */
const readable = (cells: Cells, cell: unknown) =>
  typeof cell === "string" && !idOf(cells) ? decodeHTMLStrict(cell) : cell;

const MARKDOWN = /^#+ |\*\*|\]\(/m;

/** Excel keeps about 32,767 characters of a CSV file's cell, and drops the rest without a word. */
const isCutByExcel = (cell: string, stored: string) =>
  cell.length > 32_000 &&
  cell.length <= 32_767 &&
  stored.length > 32_767 &&
  stored.startsWith(cell.trimEnd());

/** Another program's article may be HTML. One of our own may go on in a second cell. */
function articleOf(cells: Cells, stored = "") {
  const { article, articleRest } = cells;
  // A WordPress post's article, which is Markdown already.
  if (Buffer.isBuffer(article)) return String(article);
  if (typeof article !== "string") return article;
  const whole = `${article}${articleRest ?? ""}`.replace(CONTINUED.from + CONTINUED.in, "");
  if (whole.includes(CONTINUED.from))
    throw invalid(`Yazının devamı eksik. "${COLUMN_LABELS.articleRest}" sütununu silmeden içe aktarın`);
  if (isCutByExcel(whole, stored))
    throw invalid(
      `Excel, CSV dosyasındaki bu uzun yazıyı kesmiş. "Excel İndir" ile aldığınız dosyayı kullanın`,
    );
  const isHtml = whole.length <= MAX_HTML_CHARS && hasFormatting(whole) && !MARKDOWN.test(whole);
  return isHtml && !idOf(cells) ? markdownOf(withLineBreaks(whole)) : whole;
}

/** Empty cells of another program's file are ignored. So is any empty address, since every game needs both. */
function givenFields(typed: Cells, known?: Partial<GameFields>) {
  const isOurs = idOf(typed) !== "";
  const cells: Cells = isOurs
    ? typed
    : Object.fromEntries(Object.entries(typed).filter(([, cell]) => cell !== ""));
  function inputOf({ type }: Field, name: keyof GameFields) {
    const cell = cells[name];
    switch (type) {
      case "flag":
        return flagOf(cells, name);
      case "address":
      case "picture":
        return cell || undefined;
      case "instant":
        return instantOf(cells, name);
      case "article":
        return articleOf(cells, known?.article);
      case "ids":
      case "oldAddresses":
        // Another program knows only its own categories and addresses, and takes away none.
        return isOurs || cell === undefined ? cell : [known?.[name] ?? [], cell].flat();
      default:
        return readable(cells, cell);
    }
  }
  // The title says which game the row is about, so the caller decides what becomes of it.
  const fields = { ...mapFields(GAME_FIELDS, inputOf), title: undefined };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** WordPress's names for "no category". */
export const NO_CATEGORY = /^(uncategori[sz]ed|kategorilenmemis|kategorisiz|)$/;

/** The names or slugs in the row's categories. Of WordPress's "Slotlar>Meyve", the last. */
export const categoryNamesOf = (cells: Cells) =>
  [cells.categories ?? []]
    .flat()
    .flatMap((cell) =>
      typeof cell === "string" ? String(readable(cells, cell)).split(LIST_SEPARATOR, MAX_CATEGORIES + 1) : [],
    )
    .map((name) => (idOf(cells) ? name : name.slice(name.lastIndexOf(">") + 1)).trim())
    .filter((name) => (idOf(cells) ? name : !NO_CATEGORY.test(fold(name))));

/** Another program's provider in the site's spelling. Its JSON may have an object with a name. */
export function withProviderSpelled(cells: Cells, spell: (name: string) => string): Cells {
  const name = readable(cells, isObject(cells.provider) ? cells.provider.name : cells.provider);
  return typeof name === "string" && name && !idOf(cells)
    ? { ...cells, provider: spell(shortText(name)) }
    : cells;
}

// Folded, so that VS20OLYMPGATE from a Turkish keyboard is found as well.
const symbolOf = (cell: unknown) => fold(shortText(cell));

/** A cell in Excel may be broken over two lines. */
export const typedTitleOf = ({ title }: Cells) => shortText(title).replace(/[\t\n\r]/g, " ");

/** A longer text is refused by the game's own validation. */
const addressIn = (cell: unknown) =>
  typeof cell === "string" && cell.length <= MAX_PASTED_CHARS ? repairAddress(cell, false) : "";

/** A code or a cover says which game is meant, but opens none. */
const onlyNamesGame = (address: string) =>
  symbolNamedBy(address) !== undefined && launchedSymbolsIn(address).length === 0;

/** Only a column whose heading says that it is the frame overrides the catalogue. What we exported is never doubted. */
const hasOwnFrame = (cells: Cells) =>
  Boolean(cells.iframeUrl) &&
  !onlyNamesGame(addressIn(cells.iframeUrl)) &&
  (idOf(cells) !== "" || !whyUnsafe(addressIn(cells.iframeUrl)));

/** The provider's symbol, if the row has it in any form. */
export function symbolInRow(cells: Cells) {
  if (cells.symbol) return symbolOf(cells.symbol);
  const address = addressIn(cells.iframeUrl || cells.guessedFrame);
  if (cells.iframeUrl && onlyNamesGame(address)) return symbolNamedBy(address);
  const [inAddress] = symbolsIn(address);
  if (hasOwnFrame(cells) || findEntryBySymbol(inAddress ?? "")) return inAddress;
  // A title of the catalogue says more than a cover does, or a code that the catalogue lacks.
  const found = inAddress ?? cells.foundSymbol;
  return found && (findEntryByTitle(readableTitleOf(cells))?.symbol ?? found);
}

const readableTitleOf = (cells: Cells) => typedTitleOf({ title: readable(cells, cells.title) });

/** The title that the row stands for, or "". A row without a frame of its own gets the catalogue's spelling. */
export function titleOf(cells: Cells) {
  const title = readableTitleOf(cells);
  if (!title) return findEntryBySymbol(symbolInRow(cells) ?? "")?.title ?? "";
  if (hasOwnFrame(cells)) return title;
  return (findEntryByTitle(title) ?? findEntryBySymbol(fold(title)))?.title ?? title;
}

/** The cell that the game is to be framed from. Without one, a new game gets the provider's address, and a stored one keeps its own. */
function frameOf(cells: Cells, title: string, game?: StoredGame) {
  const cell = cells.iframeUrl || cells.guessedFrame;
  const address = addressIn(cell);
  if (!address || address === game?.iframeUrl) return cell;
  if (cells.iframeUrl && onlyNamesGame(address)) return undefined;
  const unsafe = whyUnsafe(address);
  if (game ? cells.iframeUrl && !unsafe : hasOwnFrame(cells)) return cell;
  const isProviders =
    isProvidersSymbol(symbolInRow(cells) ?? "") ||
    [address, game?.iframeUrl ?? ""].some((text) => symbolsIn(text).length > 0) ||
    [title, game?.title ?? ""].some(findEntryByTitle);
  if (isProviders) return undefined;
  if (unsafe) throw invalid(`Oyunun adresi ${UNSAFE_BECAUSE[unsafe]}. Yerine demonun kalıcı adresini yazın`);
  return cell;
}

/** Whether the row has an address that its game doesn't get. */
export const losesFrame = (cells: Cells, title: string, game?: StoredGame) =>
  Boolean(cells.iframeUrl || cells.guessedFrame) && !frameOf(cells, title, game);

/** The row as a new game, with the addresses that it lacks taken from its symbol or the catalogue. */
export function newGameOf(cells: Cells, title: string) {
  if (cells.title && typeof cells.title !== "string") throw invalid(`${COLUMN_LABELS.title} metin olmalı`);
  const iframeUrl = frameOf(cells, title);
  const symbol = symbolInRow(cells) ?? findEntryByTitle(title)?.symbol;
  const embed = String(iframeUrl || addressesOf(symbol ?? "").iframeUrl);
  const given = givenFields({ ...cells, iframeUrl }, findEntryOf(title, embed)?.known);
  if (title && given.iframeUrl && given.coverUrl) return parseNewGame({ ...given, title });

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

/** The fields that the row has and that differ from the game's. A row renames only the game that its id names. */
export function changesOf(cells: Cells, game: StoredGame) {
  const title = idOf(cells) === game._id && typedTitleOf(cells);
  const iframeUrl = frameOf(cells, titleOf(cells), game);
  return parseGameChanges(game, { ...givenFields({ ...cells, iframeUrl }, game), ...(title && { title }) });
}
