import { symbolsIn } from "~/features/catalogue/symbols.server";
import { GAME_LABELS } from "~/features/games/game";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { COLUMN_LABELS, type Cells, type Column } from "./columns";
import { FILE_FAULTS } from "./file-faults";
import { MAX_IMPORT_ROWS, type GameFile, type Row } from "./transfer";

/** Besides the API's name and the panel's label. */
const OTHER_HEADERS: Partial<Record<Column, string[]>> = {
  title: ["Oyun", "Oyun İsmi", "Başlık", "name", "game", "game name", "game title"],
  coverUrl: ["Kapak", "Kapak Resmi", "Kapak URL", "cover"],
  iframeUrl: ["Iframe"],
  description: ["Oyun Açıklaması"],
  isFavorite: ["favorite", "favourite"],
  isHidden: ["hidden"],
  isClosed: ["Kapalı", "closed"],
  seoTitle: ["SEO Başlık", "meta title"],
  seoDescription: ["SEO Açıklama", "meta description"],
  symbol: ["Oyun Sembolü", "gameSymbol"],
};

/** Other programs' words, which may mean something else. Each counts only if no header before it in these lists is there. */
const LOOSE_HEADERS: Partial<Record<Column, string[]>> = {
  title: ["post_title"],
  coverUrl: ["imageUrl", "image", "thumbnail", "thumbnail url", "thumb", "featured image", "Resim", "Görsel"],
  iframeUrl: ["embed url", "embed", "Oyun URL", "game url", "demo url", "url"],
  categories: ["Kategori", "category"],
  nicknames: ["Takma Ad"],
  oldAddresses: ["Eski Adresler", "Eski URL", "old url", "old address", "permalink"],
  article: ["Makale", "Uzun Yazı"],
  released: ["release date"],
  provider: [
    ...["Sağlayıcı Adı", "Oyun Sağlayıcısı", "Oyun Sağlayıcı", "Sağlayıcılar", "Oyun Sağlayıcıları"],
    ...["provider name", "game provider", "slot provider", "providers", "game providers", "slot providers"],
    ...[
      "Yapımcı",
      "Yapımcılar",
      "Üretici",
      "Geliştirici",
      "Stüdyo",
      "vendor",
      "vendors",
      "studio",
      "developer",
      "software",
    ],
  ],
  publishAt: ["Yayın Tarihi", "Yayınlanma Tarihi", "publish time", "publish date"],
};

/** WordPress's own ID is not our `_id`. */
const keyOf = (header: string) => fold(header.slice(0, MAX_NAME_CHARS)).replace(/(?!^_id$)[^a-z0-9]/g, "");

const MEANINGS = new Map(
  (Object.keys(COLUMN_LABELS) as Column[]).flatMap((column) => [
    ...[column, COLUMN_LABELS[column], ...(OTHER_HEADERS[column] ?? [])].map(
      (header) => [keyOf(header), { column, rank: 0 }] as const,
    ),
    ...(LOOSE_HEADERS[column] ?? []).map(
      (header, index) => [keyOf(header), { column, rank: index + 1 }] as const,
    ),
  ]),
);

const meaningsOf = (headers: string[]): ({ column: Column; rank: number } | undefined)[] =>
  headers.map((header) => MEANINGS.get(keyOf(header)));

/** The headers of WP All Export and of WP-CLI. */
const WORDPRESS_HEADERS = {
  id: ["ID"],
  title: ["Title", "post_title"],
  text: ["Content", "post_content"],
  excerpt: ["Excerpt", "post_excerpt"],
  date: ["Date", "post_date"],
  type: ["Post Type"],
  status: ["Status", "post_status"],
  password: ["Password", "post_password"],
  link: ["Permalink", "url"],
  slug: ["Slug", "post_name"],
  categories: ["Categories", "category", "Kategoriler", "Kategori"],
  featured: ["Image Featured", "featured image", "thumbnail"],
  pictures: ["Image URL", "image"],
};
export type WordPressColumn = keyof typeof WORDPRESS_HEADERS;

const WORDPRESS_COLUMNS = new Map(
  Object.entries(WORDPRESS_HEADERS).flatMap(([column, headers]) =>
    headers.map((header) => [keyOf(header), column as WordPressColumn]),
  ),
);
export const wordPressColumnOf = (header: string) => WORDPRESS_COLUMNS.get(keyOf(header));

/** Whether these are the headers of a table of posts. */
function isFromWordPress(headers: string[]) {
  const has = (key: string) => headers.some((header) => keyOf(header) === key);
  return (
    has("posttitle") ||
    (has("title") &&
      (has("posttype") || (has("permalink") && ["content", "excerpt", "imagefeatured"].some(has))))
  );
}

/** How many of our columns a row would give as a header, or 0 if it names no game. */
export function scoreAsHeader(cells: string[]) {
  const known = new Set(meaningsOf(cells).flatMap((meaning) => meaning?.column ?? []));
  return known.has("title") || known.has("symbol") || known.has("_id") ? known.size : 0;
}

/** The column that each header stands for, if any. */
export function columnsOf(headers: string[]) {
  const isOfPosts = isFromWordPress(headers);
  const meanings = meaningsOf(
    headers.map((header) => (isOfPosts && wordPressColumnOf(header) ? "" : header)),
  );
  const best = new Map<Column, { index: number; rank: number }>();
  for (const [index, meaning] of meanings.entries()) {
    if (!meaning) continue;
    const rival = best.get(meaning.column);
    if (rival?.rank === 0 && meaning.rank === 0)
      throw FILE_FAULTS.sameColumn(`${headers[rival.index]}`, `${headers[index]}`);
    if (!rival || meaning.rank < rival.rank) best.set(meaning.column, { index, rank: meaning.rank });
  }
  return meanings.map((meaning, index) =>
    meaning && best.get(meaning.column)?.index === index ? meaning.column : undefined,
  );
}

/** Fields that the API gives but never takes. Leaving them out needs no warning. */
const READ_ONLY_KEYS = ["plays", GAME_LABELS.plays, "createdAt", "publishedAt", "updatedAt"].map(keyOf);
const MAX_UNKNOWN_HEADERS = 20;

/** Of the headers that are left out, those to warn about: one of them may be a misspelt column. */
export const headersToWarnOf = (leftOut: string[]) =>
  leftOut
    .filter((header) => header.trim() && !READ_ONLY_KEYS.includes(keyOf(header)))
    .slice(0, MAX_UNKNOWN_HEADERS)
    .map((header) => header.trim().slice(0, MAX_NAME_CHARS));

const saysFrame = (header: string) => /iframe|embed/.test(keyOf(header));

/** A row's cells under our own names. */
export function cellsOf(headers: string[], columns: (Column | undefined)[], values: unknown[]) {
  const cells: Cells = {};
  for (const [index, column] of columns.entries()) {
    const isGuess = column === "iframeUrl" && !saysFrame(headers[index] ?? "");
    if (column) cells[isGuess ? "guessedFrame" : column] = values[index];
  }
  const others = [cells.coverUrl, ...values.filter((_, index) => !columns[index])];
  const found = new Set(
    others.flatMap((value) => (value && typeof value === "string" ? symbolsIn(value) : [])),
  );
  if (found.size === 1) [cells.foundSymbol] = found;
  return cells;
}

/** The headers whose meaning was guessed: `url` can be a game's own address, or that of a page about it. */
export const guessesIn = (headers: string[], columns: (Column | undefined)[]) =>
  meaningsOf(headers).flatMap((meaning, index) =>
    meaning?.rank && columns[index] && !saysFrame(headers[index] ?? "")
      ? `${headers[index]?.trim()} → ${COLUMN_LABELS[meaning.column]}`
      : [],
  );

/** What a spreadsheet shows for a formula that has failed, in English or Turkish. */
const FORMULA_ERROR =
  /^#(N\/A|YOK|(REF|BAŞV|VALUE|DEĞER|NUM|SAYI|DIV\/0|SAYI\/0|NULL|BOŞ|SPILL|TAŞMA|CALC)!|(NAME|AD)\?)$/;

/** Gathers the rows of a table or a sheet, from its header on. */
export function createTable(headers: string[], headerRow: number) {
  const columns = columnsOf(headers);
  const file: GameFile = {
    unit: "line",
    rows: [],
    unknownHeaders: headersToWarnOf(headers.filter((_, index) => !columns[index])),
    guessedHeaders: guessesIn(headers, columns),
  };
  const isOfPosts = isFromWordPress(headers);
  let passedOver = 0;
  /** The number of the next row. */
  const nextNumber = () => headerRow + file.rows.length + passedOver;

  function take(texts: string[]) {
    // Lists that were pasted together repeat the header.
    const isHeader = columns.every(
      (column, index) => !(column || isOfPosts) || texts[index] === headers[index]?.trim(),
    );
    if (isHeader || !texts.some(Boolean)) passedOver++;
    else {
      const row: Row = { at: nextNumber(), cells: cellsOf(headers, columns, texts) };
      if (isOfPosts) row.written = headers.map((header, index) => [header.trim(), texts[index] ?? ""]);
      const failed = columns.find((column, index) => column && FORMULA_ERROR.test(texts[index] ?? ""));
      if (failed)
        row.fault = `${COLUMN_LABELS[failed]} hücresinde formül hatası var. Düzeltin ya da hücreyi boşaltın`;
      if (texts.slice(columns.length).some(Boolean))
        row.fault = "Satırda başlıktan fazla hücre var. İçinde ayırıcı geçen metni tırnak içine alın";
      file.rows.push(row);
    }
    if (Math.max(file.rows.length, passedOver - 1) > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyRows();
  }
  return { file, take, nextNumber };
}
