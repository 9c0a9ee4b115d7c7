import { startLinkCheck } from "~/features/jobs/check-links.server";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import { newId } from "~/lib/runtime/random.server";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/check-links";
import { startingAction } from "./action.server";

export const loader = () => ({ formId: newId() });

export const action = startingAction(startLinkCheck);

export const clientAction = refusingWith(JOB_ALERTS.startFailed);
export const shouldRevalidate = unlessRefused;

export default function CheckLinks({ loaderData: { formId } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={JOB_TITLES.checkLinks}
      question="Sunucunuz her oyunun adresini ve kapağını, yayındaki her reklamın da resmini deneyecek. Birkaç dakika sürebilir. Devam edilsin mi?"
      formId={formId}
      confirmLabel={PANEL_LABELS.start}
    >
      <Note>
        Bulunamayan, resim olmayan ya da çerçevede açılmayan adresler işaretlenir. Hiçbir oyun kendiliğinden
        gizlenmez.
      </Note>
    </ConfirmDialog>
  );
}
