import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";

export { action } from "./ai";

export default function DeleteAiKey() {
  return (
    <ConfirmDialog
      title="Anahtarı Sil"
      question="Anahtar hiçbir yedekte yok; silerseniz yenisini girene dek açıklama yazdıramazsınız. Emin misiniz?"
      submitLabel={PANEL_LABELS.delete}
      tone="danger"
      failure="Anahtar silinemedi"
    >
      <input type="hidden" name="intent" value="remove" />
    </ConfirmDialog>
  );
}
