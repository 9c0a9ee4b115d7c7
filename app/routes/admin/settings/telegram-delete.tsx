import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";

export { action } from "./telegram";

export default function RemoveTelegram() {
  return (
    <ConfirmDialog
      title="Bağlantıyı Kaldır"
      question="Botun anahtarı silinir ve artık hiçbir mesaj gelmez. Emin misiniz?"
      submitLabel={PANEL_LABELS.remove}
      tone="danger"
      failure="Bağlantı kaldırılamadı"
    >
      <input type="hidden" name="intent" value="remove" />
    </ConfirmDialog>
  );
}
