// The columns of a list of games.
import { GAME_FIELDS, GAME_LABELS } from "~/features/games/game";
import { labelsOf, type Field, type Fields } from "~/features/items/fields";

const { title, coverUrl, iframeUrl, description, isFavorite, isHidden, ...laterLabels } =
  labelsOf(GAME_FIELDS);

/** What a file may say about a game, and the header for each, in the order of the export's columns. */
export const COLUMN_LABELS = {
  title,
  coverUrl,
  iframeUrl,
  description,
  isFavorite,
  isHidden,
  _id: "Kimlik",
  ...laterLabels,
  articleRest: `${GAME_LABELS.article} (devamı)`,
  symbol: "Sembol",
};
export type Column = keyof typeof COLUMN_LABELS;

/** The declaration of the game's field that a column holds, if it holds one. */
export const fieldOfColumn = (column: string): Field | undefined => (GAME_FIELDS as Fields)[column];

/** In a workbook, these end the cell of an article that is too long for it and start the cell of its rest. */
export const CONTINUED = { from: `[devamı "${COLUMN_LABELS.articleRest}" sütununda]`, in: "[devam]" };

export type Cells = Partial<Record<Column, unknown>> & {
  /** The cell of a column such as `URL`, whose heading doesn't say that it is the frame. */
  guessedFrame?: unknown;
  /** The provider's code, if the row's cover or its unknown columns have exactly one. */
  foundSymbol?: string;
};
