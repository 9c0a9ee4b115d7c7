import { hasAiService } from "~/features/ai/service.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import {
  gamesWithoutDescription,
  startMissingDescriptions,
} from "~/features/jobs/missing-descriptions.server";
import { formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/describe-missing";
import { startingAction } from "./table-actions.server";

export const loader = async () => ({
  missing: (await gamesWithoutDescription()).length,
  hasAi: await hasAiService(),
});

export const action = startingAction(startMissingDescriptions);

export default function DescribeMissing({ loaderData: { missing, hasAi } }: Route.ComponentProps) {
  const dialog = { title: JOB_TITLES.describe, failure: JOB_ALERTS.startFailed };
  if (missing === 0) return <ConfirmDialog {...dialog} question="Açıklaması eksik oyun yok." />;
  if (!hasAi) return <ConfirmDialog {...dialog} question={AI_MESSAGES.notSet} />;
  return (
    <ConfirmDialog
      {...dialog}
      question={`Açıklaması olmayan ${formatNumber(missing)} oyun için yapay zekâdan açıklama istenecek. Devam edilsin mi?`}
      submitLabel={PANEL_LABELS.start}
    >
      <Note>Var olan açıklamalar değişmez. İşlem zaman alabilir ve servis bunun için ücret alabilir.</Note>
    </ConfirmDialog>
  );
}
