import { MB } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { formatNumber } from "~/lib/input/format";
import { COLUMN_LABELS } from "./columns";
import {
  MAX_EXPORT_BYTES,
  MAX_IMPORT_BYTES,
  MAX_IMPORT_ROWS,
  MAX_UNPACKED_BYTES,
  MAX_WORKBOOK_CELLS,
} from "./transfer";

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

const { title, symbol } = COLUMN_LABELS;

export const FILE_FAULTS = {
  tooLarge: () =>
    new FileFault(
      `Dosya ${MAX_IMPORT_BYTES / MB} MB'tan büyük olamaz; WordPress'in XML dosyası da ${MAX_EXPORT_BYTES / MB} MB'tan büyük olamaz. Dosyayı parçalara bölün.`,
      `It is over ${MAX_IMPORT_BYTES / MB} MB, or ${MAX_EXPORT_BYTES / MB} MB for WordPress's XML. Split it into smaller files.`,
      "tooLarge",
    ),
  tooManyRows: () =>
    new FileFault(
      `Dosyada en fazla ${formatNumber(MAX_IMPORT_ROWS)} satır olabilir. Dosyayı parçalara bölün.`,
      `It has over ${MAX_IMPORT_ROWS.toLocaleString("en")} rows. Split it into smaller files.`,
      "tooLarge",
    ),
  tooManyPosts: () =>
    new FileFault(
      `Dosyada, resimlerle birlikte en fazla ${formatNumber(MAX_IMPORT_ROWS)} kayıt olabilir. WordPress'te tarih aralığı seçip parça parça dışa aktarın.`,
      `It has over ${MAX_IMPORT_ROWS.toLocaleString("en")} items, pictures included. Export it in parts, by date.`,
      "tooLarge",
    ),
  otherXml: () =>
    new FileFault(
      "Bu XML dosyası WordPress'in dışa aktarma dosyası değil. WordPress'te Araçlar → Dışa Aktar'dan \"Tüm içerik\"i indirin.",
      'It is XML, but no WordPress export. In WordPress, choose Tools > Export, and "All content".',
    ),
  cutExport: () =>
    new FileFault(
      "Dosyanın sonu eksik: indirme ya da WordPress'in dışa aktarması yarıda kesilmiş. Dosyayı yeniden indirin.",
      "Its end is missing: the download or WordPress's export was cut short. Download it again.",
    ),
  archive: () =>
    new FileFault(
      "Bu bir zip arşivi. Arşivi açın ve içinden çıkan dosyayı seçin; birkaç dosya varsa sırayla içe aktarın.",
      "It is a zip archive. Unzip it, and import the files in it one by one.",
    ),
  archiveTooLarge: () =>
    new FileFault(
      `Arşiv açılınca ${MAX_EXPORT_BYTES / MB} MB'tan büyük. Arşivi açın ve içindeki XML dosyalarını sırayla içe aktarın; her biri en fazla ${MAX_EXPORT_BYTES / MB} MB olabilir.`,
      `Unzipped, it is over ${MAX_EXPORT_BYTES / MB} MB. Unzip it, and import its XML files one by one, each of up to ${MAX_EXPORT_BYTES / MB} MB.`,
      "tooLarge",
    ),
  empty: () => new FileFault("Dosya boş.", "It is empty."),
  otherWorkbook: () =>
    new FileFault(
      `Bu eski bir Excel dosyası (.xls), başka türde bir arşiv ya da şifreli veya bozuk bir çalışma kitabı. Excel'de Dosya > Farklı Kaydet'i açın ve şifresiz olarak "Excel Çalışma Kitabı (.xlsx)" türünde kaydedin.`,
      `It is an old Excel file (.xls), another kind of archive, or a locked or damaged workbook. In Excel, choose File > Save As, and "Excel Workbook (.xlsx)" without a password.`,
    ),
  workbookTooLarge: () =>
    new FileFault(
      `Çalışma kitabı açılınca ${MAX_UNPACKED_BYTES / MB} MB'tan büyük. Gereksiz sayfaları silin ya da dosyayı parçalara bölün.`,
      `Unpacked, the workbook is over ${MAX_UNPACKED_BYTES / MB} MB. Remove the sheets that you don't need, or split it.`,
      "tooLarge",
    ),
  workbookTooWide: () =>
    new FileFault(
      `Çalışma kitabının dolu alanı ${formatNumber(MAX_WORKBOOK_CELLS)} hücreden büyük. Tablonun çok sağında ya da altında kalmış hücreleri silin.`,
      `The workbook's filled area is over ${MAX_WORKBOOK_CELLS.toLocaleString("en")} cells. Remove any cells far to the right of the table, or below it.`,
      "tooLarge",
    ),
  noHeader: () =>
    new FileFault(
      `Başlık satırı bulunamadı. Dosya WordPress'in XML dosyası, Excel (.xlsx), CSV, TSV ya da JSON olmalı. Oyunların üstünde "${title}" ya da "${symbol}" başlıklı bir sütun olmalı; sütunlar virgül, noktalı virgül ya da sekmeyle ayrılmalı.`,
      `It has no header row, or is not .xlsx, CSV, TSV or JSON. A column must be headed "title" or "symbol" ("${title}", "${symbol}"), and columns separated by commas, semicolons or tabs.`,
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
  badJson: (line: number) =>
    new FileFault(
      `Dosya geçerli bir JSON değil (${line}. satır). Virgülleri, tırnakları ve parantezleri denetleyin; yorum satırlarını silin.`,
      `It is not valid JSON (line ${line}). Check its commas, quotes and brackets, and remove any comments.`,
    ),
  noJsonList: () =>
    new FileFault(
      "JSON dosyası bir oyun dizisi ya da GET /api/games yanıtı olmalı.",
      "JSON must be an array of games, or the answer of GET /api/games.",
    ),
};
