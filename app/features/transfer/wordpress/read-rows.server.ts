// Reads the posts in a table from WP All Export or WP-CLI.
import { LIST_SEPARATOR } from "~/features/items/fields";
import { slugify } from "~/lib/input/fold";
import { COLUMN_LABELS } from "../columns";
import { wordPressColumnOf, type WordPressColumn } from "../columns.server";
import type { GameFile, Row } from "../transfer";
import { hostOf } from "./old-site.server";
import type { OldSite, RawPost } from "./post";
import { isWritten, readPost } from "./read-post.server";
import { plainTextOf } from "./text.server";

/** The first of a taxonomy's terms, without its parents. A number is the id that a custom field holds. */
function providerIn(cell: unknown) {
  const [first = ""] = typeof cell === "string" ? cell.split("|") : [];
  return first
    .replace(/^.*>/, "")
    .trim()
    .replace(/^[\d.]+$/, "");
}

function rawPostOf({ at, cells: { provider, ...cells }, written = [] }: Row, home: string): RawPost {
  const cell = (column: WordPressColumn) =>
    written.find(([header, text]) => text && wordPressColumnOf(header) === column)?.[1] ?? "";
  const link = cell("link") || (cell("slug") && `${home || "/"}${cell("slug")}/`);
  // "Slotlar>Meyve" is a category inside another.
  const categories = plainTextOf(cell("categories").replaceAll(">", "&gt;"))
    .split(LIST_SEPARATOR)
    .filter((line) => line.trim())
    .map((line) => {
      const names = line.split(">").map((name) => name.trim());
      return {
        name: names.at(-1) ?? "",
        addresses: [`${home || "/"}category/${names.map(slugify).join("/")}`],
      };
    });
  return {
    at,
    id: cell("id").replace(/[.,]0+$/, ""),
    type: cell("type").toLowerCase() || "post",
    status: cell("status").toLowerCase() || "publish",
    title: cell("title"),
    html: cell("text"),
    excerpt: cell("excerpt"),
    date: cell("date"),
    link,
    categories,
    provider: providerIn(provider),
    hasPassword: cell("password") !== "",
    picture: cell("featured") || (cell("pictures").split("|")[0] ?? ""),
    fields: written.filter(([header]) => !wordPressColumnOf(header)),
    cells: Object.fromEntries(
      Object.entries(cells).filter(([name, value]) => value && name in COLUMN_LABELS),
    ),
  };
}

export function withPosts(file: GameFile): GameFile {
  const [home = ""] = file.rows.flatMap((row) => URL.parse("/", rawPostOf(row, "").link)?.href ?? []);
  const raws = file.rows.map((row) => rawPostOf(row, home)).filter(isWritten);
  const hosts = new Set([home, ...raws.map(({ picture }) => picture)].map(hostOf).filter(Boolean));
  const site: OldSite = { home, hosts, attachments: new Map(), blocks: new Map() };
  const hasText = file.rows.some(({ written }) =>
    written?.some(([header]) => wordPressColumnOf(header) === "text"),
  );
  const wordpress = {
    posts: raws.map((raw) => readPost(raw, site)),
    gamesBy: hasText ? "frameOrTitle" : "title",
  } as const;
  return { ...file, rows: [], unknownHeaders: [], guessedHeaders: [], wordpress };
}
