import { hasAiService } from "~/features/ai/describe.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import {
  gamesWithoutDescription,
  startMissingDescriptions,
} from "~/features/jobs/missing-descriptions.server";
import { formatNumber } from "~/lib/format";
import { newId } from "~/lib/random.server";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/labels";
import type { Route } from "./+types/describe-missing";
import { startingAction } from "./start-job.server";

export const loader = async () => ({
  formId: newId(),
  missing: (await gamesWithoutDescription()).length,
  hasAi: hasAiService(),
});

export const action = startingAction(startMissingDescriptions);

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, JOB_ALERTS.startFailed);

export const shouldRevalidate = unlessRefused;

export default function DescribeMissing({
  loaderData: { formId, missing, hasAi },
  actionData,
}: Route.ComponentProps) {
  const title = JOB_TITLES.describe;
  if (missing === 0) return <ConfirmDialog title={title} question="Açıklaması eksik oyun yok." />;
  if (!hasAi) return <ConfirmDialog title={title} question={AI_MESSAGES.notSet} />;
  return (
    <ConfirmDialog
      title={title}
      question={`Açıklaması olmayan ${formatNumber(missing)} oyun için yapay zekâdan açıklama istenecek. Devam edilsin mi?`}
      confirmLabel={PANEL_LABELS.start}
      error={actionData?.error}
    >
      <input type="hidden" name="formId" value={formId} />
      <Note>Var olan açıklamalar değişmez. İşlem zaman alabilir ve servis bunun için ücret alabilir.</Note>
    </ConfirmDialog>
  );
}
