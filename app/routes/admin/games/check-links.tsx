import { StartJobDialog } from "~/features/jobs/JobDialog";
import { startLinkCheck } from "~/features/jobs/links/check-links.server";
import { Note } from "~/ui/Card";
import { startingAction } from "./table-actions.server";

export const action = startingAction((_, site) => startLinkCheck(site));

export default function CheckLinks() {
  return (
    <StartJobDialog
      kind="checkLinks"
      question="Oyunların, yayındaki reklamların ve yazılardaki resimlerin adresleri denenecek. Birkaç dakika sürebilir. Devam edilsin mi?"
    >
      <Note>
        Açılmayanlar işaretlenir; hiçbir oyun gizlenmez. Denetim, Ayarlar'dan kapatılmadıkça her hafta
        yinelenir.
      </Note>
    </StartJobDialog>
  );
}
