import { MB } from "~/lib/constants";
import { AppError } from "~/lib/errors";
import { formatNumber } from "~/lib/format";
import { COLUMN_LABELS, MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from "./transfer";

/** Why a whole file is refused: in Turkish for the panel, and in English for the command. */
export class FileFault extends AppError {
  constructor(
    message: string,
    readonly english: string,
    kind: AppError["kind"] = "invalid",
  ) {
    super(kind, message, { fields: { file: message } });
  }
}

const SAVE_AS_CSV = "Excel'de Dosya > Farklı Kaydet'i açın, tür olarak \"CSV UTF-8\" seçip kaydedin.";
const SAVE_AS_CSV_ENGLISH = 'In Excel, choose File > Save As, and "CSV UTF-8" as the type.';
const { title, symbol } = COLUMN_LABELS;

export const FILE_FAULTS = {
  tooLarge: () =>
    new FileFault(
      `Dosya ${MAX_IMPORT_BYTES / MB} MB'tan büyük olamaz. Dosyayı parçalara bölün.`,
      `It is over ${MAX_IMPORT_BYTES / MB} MB. Split it into smaller files.`,
      "tooLarge",
    ),
  tooManyRows: () =>
    new FileFault(
      `Dosyada en fazla ${formatNumber(MAX_IMPORT_ROWS)} satır olabilir. Dosyayı parçalara bölün.`,
      `It has over ${MAX_IMPORT_ROWS.toLocaleString("en")} rows. Split it into smaller files.`,
      "tooLarge",
    ),
  empty: () => new FileFault("Dosya boş.", "It is empty."),
  workbook: () =>
    new FileFault(
      `Bu bir Excel çalışma kitabı (.xlsx, .xls) ya da arşiv. ${SAVE_AS_CSV}`,
      `It is an Excel workbook (.xlsx, .xls) or an archive. ${SAVE_AS_CSV_ENGLISH}`,
    ),
  notText: () =>
    new FileFault(
      `Bu bir CSV, TSV ya da JSON dosyası değil. ${SAVE_AS_CSV}`,
      `It is not CSV, TSV or JSON text. ${SAVE_AS_CSV_ENGLISH}`,
    ),
  mixedEncodings: (line: number) =>
    new FileFault(
      `${line}. satırda dosyanın geri kalanından farklı kodlanmış bir karakter var. Düzeltip UTF-8 olarak kaydedin.`,
      `Line ${line} has a character in another encoding than the rest. Correct it, and save the file as UTF-8.`,
    ),
  noHeader: () =>
    new FileFault(
      `Başlık satırı bulunamadı. Oyunların üstünde "${title}" ya da "${symbol}" başlıklı bir sütun olmalı; sütunlar virgül, noktalı virgül ya da sekmeyle ayrılmalı.`,
      `It has no header row. A column must be headed "title" or "symbol" ("${title}", "${symbol}"), and columns separated by commas, semicolons or tabs.`,
    ),
  sameColumn: (first: string, second: string) =>
    new FileFault(
      `"${first}" ve "${second}" sütunları aynı bilgiyi veriyor. Birini silin.`,
      `The columns "${first}" and "${second}" mean the same. Remove one.`,
    ),
  openQuote: (line: number) =>
    new FileFault(
      `${line}. satırda açılan tırnak (") kapanmıyor.`,
      `A quote (") that opens on line ${line} is not closed.`,
    ),
  badJson: (line?: number) =>
    new FileFault(
      `Dosya geçerli bir JSON değil${line ? ` (${line}. satır)` : ""}. Virgülleri, tırnakları ve parantezleri denetleyin; yorum satırlarını silin.`,
      `It is not valid JSON${line ? ` (line ${line})` : ""}. Check its commas, quotes and brackets, and remove any comments.`,
    ),
  noJsonList: () =>
    new FileFault(
      "JSON dosyası bir oyun dizisi ya da GET /api/games yanıtı olmalı.",
      "JSON must be an array of games, or the answer of GET /api/games.",
    ),
};
