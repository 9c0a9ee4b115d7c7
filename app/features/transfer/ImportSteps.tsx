import { useActionData } from "react-router";
import { MB } from "~/lib/constants";
import { DOWNLOADS } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { DialogForm } from "~/ui/panel/ConfirmDialog";
import { useScreen } from "~/ui/panel/panel";
import { Table } from "~/ui/Table";
import { COLUMN_LABELS } from "./columns";
import {
  MAX_EXPORT_BYTES,
  MAX_IMPORT_BYTES,
  MAX_IMPORT_ROWS,
  OUTCOMES,
  TRANSFER_MESSAGES,
  UNIT_LABELS,
  type Outcome,
  type Preview,
} from "./transfer";
import { FieldList } from "./wordpress/FieldList";
import type { PageOfPosts } from "./wordpress/post-list.server";
import { PostList } from "./wordpress/PostList";
import styles from "./Import.module.css";

const { title, symbol, articleRest } = COLUMN_LABELS;
const OTHER_COLUMNS = Object.values(COLUMN_LABELS).filter(
  (label) => ![title, symbol, articleRest].includes(label),
);

export function UploadStep({ isExpired }: { isExpired: boolean }) {
  const { dialogUrl } = useScreen();
  const refused = useActionData();
  return (
    <DialogForm
      action={dialogUrl("import")}
      encType="multipart/form-data"
      failure={TRANSFER_MESSAGES.failed}
      submitLabel="Önizle"
    >
      {isExpired && !refused && <Alert tone="warning">{TRANSFER_MESSAGES.expired}</Alert>}
      <p>Bir oyun listesi ya da WordPress dosyası seçin. Siz onaylamadan hiçbir şey değişmez.</p>
      <InputField
        label="Dosya"
        type="file"
        name="file"
        required
        hint={`Excel (.xlsx), CSV, TSV ya da JSON; en fazla ${MAX_IMPORT_BYTES / MB} MB ve ${formatNumber(MAX_IMPORT_ROWS)} satır. WordPress'in XML dosyası, zip içinde de olsa, ${MAX_EXPORT_BYTES / MB} MB olabilir.`}
      />
      <div className={styles.help}>
        <h3>WordPress'ten Taşınmak</h3>
        <p>
          WordPress'te Araçlar → Dışa Aktar'ı açın, "Tüm içerik"i indirin ve o dosyayı seçin. Büyük bir
          sitenin okunması birkaç dakika sürebilir. Resimler kopyalanana dek eski siteyi kapatmayın.
        </p>
        <h3>Oyun Listesinin Sütunları</h3>
        <p>
          Oyunların üstünde bir başlık satırı. Katalogdaki oyunlar için <strong>{title}</strong> ya da{" "}
          <strong>{symbol}</strong> sütunu yeter; yeni çıkan bir oyun için ikisini de yazın. Adresler
          kendiliğinden tamamlanır.
        </p>
        <p>Diğer sütunlar: {OTHER_COLUMNS.join(", ")}.</p>
        <p>
          Örnek olarak <a href={DOWNLOADS.gamesWorkbook.path}>kendi listenizi indirin</a>.
        </p>
      </div>
    </DialogForm>
  );
}

const GROUPS: Record<Outcome, { summary: string; detail?: string }> = {
  bad: { summary: "satır hatalı", detail: "Neden" },
  added: { summary: "oyun eklenecek" },
  updated: { summary: "oyun güncellenecek", detail: "Değişen" },
  known: { summary: "oyun zaten kayıtlı, atlanacak" },
  unchanged: { summary: "oyun zaten dosyadaki gibi" },
  repeated: { summary: "satır dosyada tekrar ediyor, atlanacak", detail: "İlk Geçtiği Yer" },
};

function RowGroup({ outcome, preview, open }: { outcome: Outcome; preview: Preview; open: boolean }) {
  const { summary, detail } = GROUPS[outcome];
  const count = preview.counts[outcome];
  const rows = preview.samples[outcome];
  const heading = `${formatNumber(count)} ${summary}`;
  return (
    <details className={styles.group} data-outcome={outcome} open={open}>
      <summary>{heading}</summary>
      <Table label={heading} className={styles.rows}>
        <thead>
          <tr>
            <th data-number>{UNIT_LABELS[preview.unit]}</th>
            <th>{COLUMN_LABELS.title}</th>
            {detail && <th>{detail}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.at}>
              <td data-number>{row.at}</td>
              <td>{row.title || "–"}</td>
              {detail && (
                <td>
                  {row.detail}
                  {row.changes?.map(({ label, from, to }) => (
                    <p key={label} className={styles.change}>
                      <small>{label}</small> <del>{from}</del> → <ins>{to}</ins>
                    </p>
                  ))}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      {count > rows.length && <Note>İlk {rows.length} tanesi gösteriliyor.</Note>}
    </details>
  );
}

const NAMED_ROWS = 10;

function warningsOf(preview: Preview) {
  const { unknownHeaders, guessedHeaders, otherSheets = [], newCategories } = preview;
  const { differing, hiddenRows = 0, hiddenColumns = [], framesLeftOut } = preview;
  return [
    guessedHeaders.length > 0 &&
      `Bu sütunlar şöyle okunacak: ${guessedHeaders.join(", ")}. Yanlışsa dosyadaki başlığı değiştirin.`,
    framesLeftOut.length > 0 &&
      `${formatNumber(framesLeftOut.length)} satırdaki oyun adresi alınmayacak (${UNIT_LABELS[preview.unit]} ${framesLeftOut.slice(0, NAMED_ROWS).join(", ")}${framesLeftOut.length > NAMED_ROWS ? "…" : ""}). Yeni oyunlar sağlayıcının adresini alır, kayıtlıların adresi değişmez. Kendi adresiniz ancak "${COLUMN_LABELS.iframeUrl}" sütunundan alınır; bahis bağlantısı ve tek ziyaretlik adres oradan da alınmaz.`,
    unknownHeaders.length > 0 && `Tanınmayan sütunlar alınmayacak: ${unknownHeaders.join(", ")}`,
    otherSheets.length > 0 && `Yalnızca bir sayfa okunur. Şunlar alınmayacak: ${otherSheets.join(", ")}`,
    newCategories.length > 0 && `Şu kategoriler yeni eklenecek: ${newCategories.join(", ")}`,
    hiddenRows > 0 &&
      `Tabloda gizlenmiş ya da filtrelenmiş ${formatNumber(hiddenRows)} satır var; onlar da okundu.`,
    hiddenColumns.length > 0 && `Şu gizli sütunlar da okundu: ${hiddenColumns.join(", ")}`,
    differing > 0 &&
      `${formatNumber(differing)} kayıtlı oyun dosyadakinden farklı. Dosyadaki gibi olmaları için "${TRANSFER_MESSAGES.update}" düğmesine basın.`,
  ].filter((warning) => warning !== false);
}

interface PreviewStepProps {
  upload: string;
  update: boolean;
  preview: Preview & { fileName: string; checksum: string };
  /** Only for a file from WordPress. */
  list?: PageOfPosts;
}

export function PreviewStep({ upload, update, preview, list }: PreviewStepProps) {
  const { dialogUrl } = useScreen();
  const { counts, moving, differing } = preview;
  const outcomes = OUTCOMES.filter((outcome) => counts[outcome] > 0);
  const totals = Object.entries({
    [GROUPS.added.summary]: counts.added,
    "kayıtlı oyun güncellenecek": counts.updated,
    "yazı eklenecek": moving?.newPages,
    "kayıtlı yazı güncellenecek": moving?.changedPages,
    "eski adres yönlendirilecek": moving?.addresses,
    "resim eski siteden kopyalanacak": moving?.pictures,
  }).flatMap(([what, count]) => (count ? `${formatNumber(count)} ${what}` : []));
  const hasWork = totals.length > 0;
  const outlook =
    hasWork || differing > 0
      ? "Henüz hiçbir şey değişmedi."
      : `Eklenecek ya da güncellenecek ${moving ? "bir şey" : "oyun"} yok.`;
  return (
    <DialogForm
      failure={TRANSFER_MESSAGES.failed}
      submitLabel={hasWork || list?.total ? "İçe Aktar" : undefined}
      buttons={
        <ButtonLink to={dialogUrl("import")} replace>
          Başka Dosya
        </ButtonLink>
      }
    >
      <input type="hidden" name="checksum" value={preview.checksum} />
      <p role="status">
        <strong>{preview.fileName}</strong> okundu. {outlook}
      </p>
      {warningsOf(preview).map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      {list ? (
        <>
          <ul className={styles.totals}>
            {totals.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {moving && moving.notes.length > 0 && (
            <details className={styles.group}>
              <summary>{formatNumber(moving.notes.length)} kategorinin metni</summary>
              {moving.notes.map((note, index) => (
                <Note key={index}>{note}</Note>
              ))}
            </details>
          )}
          {preview.fields.length > 0 && <FieldList fields={preview.fields} />}
          <PostList {...list} ownFrames={preview.ownFrames} />
        </>
      ) : (
        outcomes.map((outcome, index) => (
          <RowGroup key={outcome} outcome={outcome} preview={preview} open={index === 0} />
        ))
      )}
      {(update || counts.known > 0) && (
        <div className={styles.choice}>
          <Note>
            {update
              ? "Kayıtlı oyunlarda yalnızca dosyadaki sütunlar değişir."
              : "Kayıtlı oyunlar, siz istemedikçe olduğu gibi kalır."}
          </Note>
          <ButtonLink to={dialogUrl("import", { upload, update: update ? undefined : 1 })} replace>
            {update ? "Kayıtlı Oyunları Atla" : TRANSFER_MESSAGES.update}
          </ButtonLink>
        </div>
      )}
      {hasWork && counts.bad > 0 && (
        <label className={styles.check}>
          <input type="checkbox" name="skipBad" required={!list} />
          {TRANSFER_MESSAGES.skipBad}
        </label>
      )}
    </DialogForm>
  );
}
