import { hasAiService } from "~/features/ai/service.server";
import { CATALOGUE } from "~/features/catalogue/catalogue.server";
import { startBulkAdd } from "~/features/jobs/bulk-add.server";
import { StartJobDialog } from "~/features/jobs/JobDialog";
import { Note } from "~/ui/Card";
import type { Route } from "./+types/bulk-add";
import { startingAction } from "./table-actions.server";

export const loader = async () => ({ total: CATALOGUE.length, hasAi: await hasAiService() });

export const action = startingAction(startBulkAdd);

export default function BulkAdd({ loaderData: { total, hasAi } }: Route.ComponentProps) {
  return (
    <StartJobDialog
      kind="bulkAdd"
      question={`Katalogdaki ${total} oyundan sitenizde olmayanlar eklenecek. Bu işlem zaman alabilir. Devam edilsin mi?`}
    >
      <Note>
        {hasAi
          ? "Her yeni oyunun açıklaması yapay zekâ servisinden istenir; servis bunun için ücret alabilir."
          : "Yapay zekâ servisi ayarlanmadığı için oyunlar açıklamasız eklenir."}
      </Note>
    </StartJobDialog>
  );
}
