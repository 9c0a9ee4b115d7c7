import { MB } from "~/lib/constants";
import type { Cells } from "./columns";
import type { FieldReport, OwnFrames } from "./wordpress/frames";
import type { PostReport, WordPressFile } from "./wordpress/post";

export const MAX_IMPORT_BYTES = 20 * MB;
/** The limit for WordPress's XML, which is read a post at a time. deploy/nginx.conf has to allow as much. */
export const MAX_EXPORT_BYTES = 60 * MB;
export const MAX_IMPORT_ROWS = 50_000;
/** The limit for a workbook's sheets and texts, once unzipped. */
export const MAX_UNPACKED_BYTES = 60 * MB;
/** A sheet is held as a rectangle, up to its last filled row and column. */
export const MAX_WORKBOOK_CELLS = 3_000_000;

export interface Row {
  /** Its row as a spreadsheet numbers it or, in JSON, its place in the array. */
  at: number;
  cells: Cells;
  /** In a table of WordPress's posts, each of its cells under its header. */
  written?: [header: string, text: string][];
  /** Why it can't be read, if it can't. */
  fault?: string;
}

export interface GameFile {
  /** What a row's `at` counts. */
  unit: "line" | "record" | "post";
  rows: Row[];
  unknownHeaders: string[];
  /** Other programs' headers, each with the column that it is read as. */
  guessedHeaders: string[];
  /** A workbook's sheets that have games too, but are not read. */
  otherSheets?: string[];
  /** Where a sheet shows something other than what it stores. */
  hiddenRows?: number;
  hiddenColumns?: string[];
  /** For a file from WordPress, whose `rows` are empty. */
  wordpress?: WordPressFile;
}

/** What an import does with a row. */
export const OUTCOMES = ["bad", "added", "updated", "known", "unchanged", "repeated"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface RowReport {
  at: number;
  title: string;
  /** A bad row's cause, or the row that is repeated. */
  detail?: string;
  /** What an update changes. */
  changes?: { label: string; from: string; to: string }[];
}

export interface Preview extends Omit<GameFile, "rows" | "wordpress"> {
  counts: Record<Outcome, number>;
  /** The first rows of each outcome. */
  samples: Record<Outcome, RowReport[]>;
  newCategories: string[];
  /** How many of the games that are skipped as known have other values in the file. */
  differing: number;
  /** The rows of a list whose address is not taken. */
  framesLeftOut: number[];
  /** The custom fields of WordPress's posts that may hold a demo. */
  fields: FieldReport[];
  ownFrames: OwnFrames;
  /** Of a file from WordPress: what becomes of each post, and what comes in beside the games. */
  moving?: {
    posts: PostReport[];
    /** What becomes of each category's text. */
    notes: string[];
    newPages: number;
    changedPages: number;
    addresses: number;
    pictures: number;
  };
}

export const YES = "Evet";
export const NO = "Hayır";

export const HEADER_SEARCH_ROWS = 200;
export const SAMPLE_ROWS = 100;

export const UNIT_LABELS = { line: "Satır", record: "Kayıt", post: "Kayıt" };

export const TRANSFER_MESSAGES = {
  title: "Oyunları İçe Aktar",
  failed: "İçe aktarılamadı",
  noMemory: "Bu dosyayı okumaya sunucunun belleği yetmedi. Dosyayı parçalara bölün.",
  noRoom: "Sunucunun diskinde bu dosya için yer yok. Diskte yer açın.",
  noFile: "Bir dosya seçin",
  expired: "Önizlemenin süresi doldu. Dosyayı yeniden seçin.",
  fieldsChanged: "Özel alan seçiminiz değiştiği için önizleme yenilendi. Denetleyip yeniden onaylayın.",
  update: "Kayıtlı Oyunları Güncelle",
  skipBad: "Hatalı satırları atlayarak devam et",
};
