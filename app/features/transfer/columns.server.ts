import { GAME_LABELS } from "~/features/games/game";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { fold } from "~/lib/fold";
import { COLUMN_LABELS, type Column } from "./transfer";

/** Besides the API's name and the panel's label. */
const OTHER_HEADERS: Record<Column, string[]> = {
  title: ["Oyun", "Oyun İsmi", "Başlık", "name", "game", "game name", "game title"],
  coverUrl: ["Kapak", "Kapak Resmi", "Kapak URL", "cover"],
  iframeUrl: ["Iframe", "Oyun URL", "game url"],
  description: ["Oyun Açıklaması"],
  isFavorite: ["favorite", "favourite"],
  isHidden: ["hidden"],
  symbol: ["Oyun Sembolü", "gameSymbol"],
};

const keyOf = (header: string) => fold(header.slice(0, MAX_NAME_CHARS)).replace(/[^a-z0-9]/g, "");

const columnsByKey = new Map(
  (Object.keys(COLUMN_LABELS) as Column[]).flatMap((column) =>
    [column, COLUMN_LABELS[column], ...OTHER_HEADERS[column]].map(
      (header) => [keyOf(header), column] as const,
    ),
  ),
);

/** What the API gives but never takes, so nobody needs to be told that it is left out. */
const READ_ONLY_KEYS = ["_id", "plays", GAME_LABELS.plays, "createdAt", "updatedAt"].map(keyOf);
const MAX_UNKNOWN_HEADERS = 20;

export const columnOf = (header: string) => columnsByKey.get(keyOf(header));

/** The headers to warn about: one of them may be a misspelt column. */
export const unknownAmong = (headers: string[]) =>
  headers
    .filter((header) => header.trim() && !columnOf(header) && !READ_ONLY_KEYS.includes(keyOf(header)))
    .slice(0, MAX_UNKNOWN_HEADERS)
    .map((header) => header.trim().slice(0, MAX_NAME_CHARS));
