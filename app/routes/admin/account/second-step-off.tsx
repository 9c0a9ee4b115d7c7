import { ProofFields } from "~/features/admins/ProofFields";
import { removeSecondStep } from "~/features/admins/second-step.server";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { confirming, once, panelAction } from "../shell/action.server";

export const action = panelAction(async (sent) => {
  await once(sent.form, () => removeSecondStep(sent.actor, confirming(sent)));
  return sent.toScreen("İki adımlı giriş kapatıldı");
});

export default function RemoveSecondStep() {
  return (
    <ConfirmDialog
      title="İki Adımlı Girişi Kapat"
      question="Girmek için yalnızca şifreniz yeter; kurtarma kodlarınız geçersiz olur ve diğer oturumlarınız kapanır. Emin misiniz?"
      submitLabel="Kapat"
      tone="danger"
      failure="İki adımlı giriş kapatılamadı"
    >
      <ProofFields />
    </ConfirmDialog>
  );
}
