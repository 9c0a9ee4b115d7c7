import { ProofFields } from "~/features/admins/ProofFields";
import { describeBackup, reasonFor, RESTORE_LABEL, type Backup } from "~/features/backups/backup";
import { describeBackupError } from "~/features/backups/backup.server";
import { isBackupKey } from "~/features/backups/bucket/offsite.server";
import {
  backupChanged,
  findBackup,
  requireRoomFor,
  restoreLive,
  restoreStepsOf,
} from "~/features/backups/live-restore.server";
import type { Actor } from "~/features/history/history";
import { JOB_TITLES } from "~/features/jobs/job";
import { requireNoJob, startJob } from "~/features/jobs/runner.server";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { textOf } from "~/lib/input/form";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/restore";
import { BackupText } from "./BackupRows";

export async function loader(args: Route.LoaderArgs) {
  const name = args.url.searchParams.get("name") ?? "";
  const backup = await findBackup(name, AbortSignal.timeout(REQUEST_TIMEOUT_MS)).catch((error: unknown) => {
    throw panelOf(args).toScreen({ text: reportNonDatabaseError(error).message, tone: "error" });
  });
  return { ...backup, reason: isBackupKey(name) ? "Depoda" : reasonFor(name) };
}

function describeFailure(error: unknown, wasCancelled: boolean) {
  const cause = wasCancelled ? "" : `${describeBackupError(error)} `;
  return `Yedek geri yüklenmedi. ${cause}Sitede hiçbir şey değişmedi.`;
}

const startRestore = ({ via, admin }: Actor, backup: Backup) =>
  startJob({
    kind: "restore",
    subject: describeBackup(backup),
    steps: restoreStepsOf(backup.name),
    work: (onStep, signal) => restoreLive({ via, admin }, backup, onStep, signal),
    describeFailure,
  });

export const action = panelAction(async (sent) => {
  await once(sent.form, async () => {
    const backup = await findBackup(sent.query.get("name") ?? "", AbortSignal.timeout(REQUEST_TIMEOUT_MS));
    const shownAt = textOf(sent.form, "at");
    if (shownAt && shownAt !== String(backup.at)) throw backupChanged();
    // Confirming spends a code, so what can be refused is refused first.
    requireNoJob();
    await requireRoomFor(backup);
    await confirming(sent)();
    await startRestore(sent.actor, backup);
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
      <BackupText backup={backup} reason={backup.reason} />
      <input type="hidden" name="at" value={backup.at} />
      <Note>
        Sitenin şimdiki hali yedeklenir; onu geri yükleyerek vazgeçebilirsiniz. Sonra herkes yeniden giriş
        yapar; hesaplar ve şifreler şimdiki gibi kalır. Yedek başka bir sunucudansa oradaki şifreniz geçerli
        olur.
      </Note>
      <ProofFields />
    </ConfirmDialog>
  );
}
