import { redirect } from "react-router";
import { hasAiService } from "~/features/ai/describe.server";
import { CATALOGUE } from "~/features/catalogue/catalogue.server";
import { startBulkAdd } from "~/features/jobs/bulk-add.server";
import { JOB_ALERTS, JOB_TITLES } from "~/features/jobs/job";
import { ConfirmDialog } from "~/features/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/features/panel/labels";
import { once } from "~/features/panel/once.server";
import { dashboardUrl } from "~/features/panel/paths";
import { readForm } from "~/lib/body.server";
import { newId } from "~/lib/random.server";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { Note } from "~/ui/Card";
import type { Route } from "./+types/bulk-add";

export const loader = () => ({ formId: newId(), total: CATALOGUE.length, hasAi: hasAiService() });

export async function action({ request }: Route.ActionArgs) {
  try {
    await once(await readForm(request), async () => startBulkAdd());
    return redirect(dashboardUrl(new URL(request.url).search, "job"), 303);
  } catch (error) {
    return refusal(error, JOB_ALERTS.startFailed);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, JOB_ALERTS.startFailed);

export const shouldRevalidate = unlessRefused;

export default function BulkAdd({ loaderData: { formId, total, hasAi }, actionData }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={JOB_TITLES.bulkAdd}
      question={`Katalogdaki ${total} oyundan sitenizde olmayanlar eklenecek. Bu işlem zaman alabilir. Devam edilsin mi?`}
      confirmLabel={PANEL_LABELS.start}
      error={actionData?.error}
    >
      <input type="hidden" name="formId" value={formId} />
      <Note>
        {hasAi
          ? "Her yeni oyunun açıklaması yapay zekâ servisinden istenir; servis bunun için ücret alabilir."
          : "Yapay zekâ servisi ayarlanmadığı için oyunlar açıklamasız eklenir."}
      </Note>
    </ConfirmDialog>
  );
}
