import { ProofFields } from "~/features/admins/ProofFields";
import { DOWNLOADS } from "~/lib/http/screens";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction } from "../shell/action.server";
import { grantDownload } from "./download-right.server";

export const action = panelAction(async (sent) => {
  await once(sent.form, confirming(sent));
  grantDownload(sent.actor);
  return sent.toScreen({ text: "İndirme başlıyor", download: DOWNLOADS.backup.path });
});

export default function ConfirmDownload() {
  return (
    <ConfirmDialog
      title="Yedeği İndir"
      question="Yedekte sitenin her şeyi vardır; kimseyle paylaşmayın."
      submitLabel="İndir"
      failure="Yedek indirilemedi"
    >
      <ProofFields />
    </ConfirmDialog>
  );
}
