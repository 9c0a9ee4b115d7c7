import { hasAiService } from "~/features/ai/service.server";
import { CATALOGUE } from "~/features/catalogue/catalogue.server";
import { startBulkAdd } from "~/features/jobs/bulk-add.server";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import { newId } from "~/lib/runtime/random.server";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import type { Route } from "./+types/bulk-add";
import { startingAction } from "./action.server";

export const loader = async () => ({ formId: newId(), total: CATALOGUE.length, hasAi: await hasAiService() });

export const action = startingAction(startBulkAdd);

export const clientAction = refusingWith(JOB_ALERTS.startFailed);
export const shouldRevalidate = unlessRefused;

export default function BulkAdd({ loaderData: { formId, total, hasAi } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={JOB_TITLES.bulkAdd}
      question={`Katalogdaki ${total} oyundan sitenizde olmayanlar eklenecek. Bu işlem zaman alabilir. Devam edilsin mi?`}
      formId={formId}
      confirmLabel={PANEL_LABELS.start}
    >
      <Note>
        {hasAi
          ? "Her yeni oyunun açıklaması yapay zekâ servisinden istenir; servis bunun için ücret alabilir."
          : "Yapay zekâ servisi ayarlanmadığı için oyunlar açıklamasız eklenir."}
      </Note>
    </ConfirmDialog>
  );
}
