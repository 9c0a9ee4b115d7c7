import { ProofFields } from "~/features/admins/ProofFields";
import { reasonFor, RESTORE_LABEL } from "~/features/backups/backup";
import { describeBackupError } from "~/features/backups/backup.server";
import { findBackup, restoreLive, restoreStepsOf } from "~/features/backups/live-restore.server";
import type { Actor } from "~/features/history/history";
import { JOB_TITLES } from "~/features/jobs/job";
import { startJob } from "~/features/jobs/runner.server";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/restore";
import { BackupText } from "./BackupRows";

export async function loader(args: Route.LoaderArgs) {
  const name = args.url.searchParams.get("name") ?? "";
  return findBackup(name, AbortSignal.timeout(REQUEST_TIMEOUT_MS)).catch((error: unknown) => {
    throw panelOf(args).toScreen({ text: reportNonDatabaseError(error).message, tone: "error" });
  });
}

function describeFailure(error: unknown, wasCancelled: boolean) {
  const cause = wasCancelled ? "" : `${describeBackupError(error)} `;
  return `Yedek geri yüklenmedi. ${cause}Sitede hiçbir şey değişmedi.`;
}

const startRestore = ({ via, admin }: Actor, name: string) =>
  startJob({
    kind: "restore",
    subject: reasonFor(name),
    steps: restoreStepsOf(name),
    work: (onStep, signal) => restoreLive({ via, admin }, name, onStep, signal),
    describeFailure,
  });

export const action = panelAction(async (sent) => {
  const name = sent.query.get("name") ?? "";
  await once(sent.form, async () => {
    await findBackup(name, AbortSignal.timeout(REQUEST_TIMEOUT_MS));
    await confirming(sent)();
    await startRestore(sent.actor, name);
  });
  return sent.toDialog("job");
});

export default function Restore({ loaderData: backup }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title={JOB_TITLES.restore}
      question="Sitenin oyunları, reklamları, sayımları ve ayarları bu yedektekilerle değişecek. Emin misiniz?"
      submitLabel={RESTORE_LABEL}
      tone="danger"
      failure="Geri yükleme başlatılamadı"
    >
      <BackupText backup={backup} reason={backup.isSent ? "Kovada" : reasonFor(backup.name)} />
      <Note>
        Önce sitenin şimdiki hali yedeklenir; onu geri yükleyerek vazgeçebilirsiniz. Sonra herkes yeniden
        giriş yapar; hesaplar ve şifreler şimdiki gibi kalır. Yedek başka bir sunucudansa oradaki şifreniz
        geçerli olur.
      </Note>
      <ProofFields />
    </ConfirmDialog>
  );
}
