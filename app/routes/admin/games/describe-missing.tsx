import { AI_MESSAGES } from "~/features/ai/messages";
import { hasAiService } from "~/features/ai/service.server";
import { countUndescribed } from "~/features/jobs/describer.server";
import { StartJobDialog } from "~/features/jobs/JobDialog";
import { startMissingDescriptions } from "~/features/jobs/missing-descriptions.server";
import { formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import type { Route } from "./+types/describe-missing";
import { startingAction } from "./table-actions.server";

export const loader = async () => ({ missing: await countUndescribed(), hasAi: await hasAiService() });

export const action = startingAction(startMissingDescriptions);

export default function DescribeMissing({ loaderData: { missing, hasAi } }: Route.ComponentProps) {
  if (missing === 0)
    return <StartJobDialog kind="describe" canStart={false} question="Açıklaması eksik oyun yok." />;
  if (!hasAi) return <StartJobDialog kind="describe" canStart={false} question={AI_MESSAGES.notSet} />;
  return (
    <StartJobDialog
      kind="describe"
      question={`Açıklaması olmayan ${formatNumber(missing)} oyun için yapay zekâdan açıklama istenecek. Devam edilsin mi?`}
    >
      <Note>Var olan açıklamalar değişmez. İşlem zaman alabilir ve servis bunun için ücret alabilir.</Note>
    </StartJobDialog>
  );
}
