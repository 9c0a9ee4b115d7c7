import { startLinkCheck } from "~/features/jobs/links/check-links.server";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import { startingAction } from "./table-actions.server";

export const action = startingAction((_, site) => startLinkCheck(site));

export default function CheckLinks() {
  return (
    <ConfirmDialog
      title={JOB_TITLES.checkLinks}
      question="Sunucunuz her oyunun adresini ve kapağını, yayındaki reklamların resim ve hedeflerini, yazılardaki resimleri deneyecek. Birkaç dakika sürebilir. Devam edilsin mi?"
      failure={JOB_ALERTS.startFailed}
      submitLabel={PANEL_LABELS.start}
    >
      <Note>
        Bulunamayan, resim olmayan ya da çerçevede açılmayan adresler işaretlenir. Hiçbir oyun kendiliğinden
        gizlenmez; açılmayanları listeden seçip geçici olarak kapatabilirsiniz. Denetim, Ayarlar'dan
        kapatılmadıkça bundan sonra her hafta gece kendiliğinden de çalışır.
      </Note>
    </ConfirmDialog>
  );
}
