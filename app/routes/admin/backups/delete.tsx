import { ProofFields } from "~/features/admins/ProofFields";
import { describeBackup, reasonFor } from "~/features/backups/backup";
import { deleteLocal, findLocal } from "~/features/backups/local.server";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/delete";
import { BackupText } from "./BackupRows";

export const loader = (args: Route.LoaderArgs) =>
  findLocal(args.url.searchParams.get("name") ?? "").catch((error: unknown) => {
    throw panelOf(args).toScreen({ text: reportNonDatabaseError(error).message, tone: "error" });
  });

export const action = panelAction(async (sent) => {
  const name = sent.query.get("name") ?? "";
  const backup = await once(sent.form, () => deleteLocal(sent.actor, name, confirming(sent)));
  return sent.toScreen(`${describeBackup(backup)} silindi`);
});

export default function DeleteBackup({ loaderData: backup }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title="Yedeği Sil"
      question="Bu yedek sunucudan silinecek ve geri getirilemeyecek. Emin misiniz?"
      submitLabel="Sil"
      tone="danger"
      failure="Yedek silinemedi"
    >
      <BackupText backup={backup} reason={reasonFor(backup.name)} />
      <ProofFields />
    </ConfirmDialog>
  );
}
