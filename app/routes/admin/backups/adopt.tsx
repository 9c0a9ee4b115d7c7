import { ProofFields } from "~/features/admins/ProofFields";
import { adoptFolder } from "~/features/backups/bucket/settings.server";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction } from "../shell/action.server";

export const action = panelAction(async (sent) => {
  await once(sent.form, () => adoptFolder(sent.actor, sent.query.get("folder") ?? "", confirming(sent)));
  return sent.toScreen("Yedekler devralındı");
});

export default function AdoptBackups() {
  return (
    <ConfirmDialog
      title="Yedekleri Devral"
      question="Bu yedekler bu sitenin sayılır ve eskidikçe onunkilerle birlikte silinir. Hâlâ çalışan başka bir siteye aitlerse ya da birini geri yükleyecekseniz devralmayın. Emin misiniz?"
      submitLabel="Devral"
      tone="danger"
      failure="Yedekler devralınamadı"
    >
      <ProofFields />
    </ConfirmDialog>
  );
}
