import { Form } from "react-router";
import { useDashboardUrl } from "~/ui/panel/paths";
import { MB } from "~/lib/constants";
import { formatNumber } from "~/lib/format";
import type { Refusal } from "~/lib/refusal";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { DialogFooter } from "~/ui/Dialog";
import { Fields, InputField } from "~/ui/Field";
import { useSubmitting } from "~/ui/use-submitting";
import styles from "./Import.module.css";
import { COLUMN_LABELS, MAX_IMPORT_BYTES, MAX_IMPORT_ROWS, TRANSFER_MESSAGES } from "./transfer";

const { title, symbol, ...otherColumns } = COLUMN_LABELS;

export function UploadStep({ refused, isExpired }: { refused?: Refusal; isExpired: boolean }) {
  const urlOf = useDashboardUrl();
  const isBusy = Boolean(useSubmitting());
  return (
    <Form
      method="post"
      action={urlOf("games/import")}
      encType="multipart/form-data"
      preventScrollReset
      replace
    >
      <Fields>
        <Alert>{refused?.error}</Alert>
        {isExpired && !refused && <Alert tone="warning">{TRANSFER_MESSAGES.expired}</Alert>}
        <p>Bir oyun listesi seçin. Önce ne olacağını görürsünüz; siz onaylamadan hiçbir şey değişmez.</p>
        <InputField
          label="Dosya"
          type="file"
          name="file"
          required
          hint={`CSV, TSV ya da JSON; en fazla ${MAX_IMPORT_BYTES / MB} MB ve ${formatNumber(MAX_IMPORT_ROWS)} satır. Excel'den "CSV UTF-8" olarak kaydedin.`}
        />
        <div className={styles.help}>
          <h3>Dosyada neler olmalı?</h3>
          <p>
            Oyunların üstünde bir başlık satırı. Katalogdaki oyunlar için <strong>{title}</strong> ya da{" "}
            <strong>{symbol}</strong> sütunu yeter; yeni çıkan bir oyun için ikisini de yazın. Adresler
            kendiliğinden tamamlanır.
          </p>
          <p>Diğer sütunlar: {Object.values(otherColumns).join(", ")}.</p>
          <p>
            Örnek olarak{" "}
            <a href="/admin/games.csv" download>
              kendi listenizi indirin
            </a>
            .
          </p>
        </div>
        <DialogFooter>
          <ButtonLink to={urlOf()}>İptal</ButtonLink>
          <Button tone="primary" busy={isBusy}>
            Önizle
          </Button>
        </DialogFooter>
      </Fields>
    </Form>
  );
}
