import { hasAiService } from "~/features/ai/service.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import {
  gamesWithoutDescription,
  startMissingDescriptions,
} from "~/features/jobs/missing-descriptions.server";
import { formatNumber } from "~/lib/input/format";
import { newId } from "~/lib/runtime/random.server";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/describe-missing";
import { startingAction } from "./action.server";

export const loader = async () => ({
  formId: newId(),
  missing: (await gamesWithoutDescription()).length,
  hasAi: await hasAiService(),
});

export const action = startingAction(startMissingDescriptions);

export const clientAction = refusingWith(JOB_ALERTS.startFailed);
export const shouldRevalidate = unlessRefused;

export default function DescribeMissing({ loaderData: { formId, missing, hasAi } }: Route.ComponentProps) {
  const title = JOB_TITLES.describe;
  if (missing === 0) return <ConfirmDialog title={title} question="Açıklaması eksik oyun yok." />;
  if (!hasAi) return <ConfirmDialog title={title} question={AI_MESSAGES.notSet} />;
  return (
    <ConfirmDialog
      title={title}
      question={`Açıklaması olmayan ${formatNumber(missing)} oyun için yapay zekâdan açıklama istenecek. Devam edilsin mi?`}
      formId={formId}
      confirmLabel={PANEL_LABELS.start}
    >
      <Note>Var olan açıklamalar değişmez. İşlem zaman alabilir ve servis bunun için ücret alabilir.</Note>
    </ConfirmDialog>
  );
}
