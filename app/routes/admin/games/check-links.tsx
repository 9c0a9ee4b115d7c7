import { StartJobDialog } from "~/features/jobs/JobDialog";
import { startLinkCheck } from "~/features/jobs/links/check-links.server";
import { Note } from "~/ui/Card";
import { startingAction } from "./table-actions.server";

export const action = startingAction((_, site) => startLinkCheck(site));

export default function CheckLinks() {
  return (
    <StartJobDialog
      kind="checkLinks"
      question="Sunucunuz her oyunun adresini ve kapağını, yayındaki reklamların resim ve hedeflerini, yazılardaki resimleri deneyecek. Birkaç dakika sürebilir. Devam edilsin mi?"
    >
      <Note>
        Bulunamayan, resim olmayan ya da çerçevede açılmayan adresler işaretlenir. Hiçbir oyun kendiliğinden
        gizlenmez; açılmayanları listeden seçip geçici olarak kapatabilirsiniz. Denetim, Ayarlar'dan
        kapatılmadıkça bundan sonra her hafta gece kendiliğinden de çalışır.
      </Note>
    </StartJobDialog>
  );
}
