import { SEND_LABEL } from "~/features/backups/bucket/bucket";
import { isSending, startSending } from "~/features/backups/bucket/send.server";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { once, panelAction } from "../shell/action.server";
import type { Route } from "./+types/send";

/** The bucket's card polls this, because the screen's own loader lists the bucket. */
export const loader = () => ({ isSending: isSending() });

/** A poll that fails would otherwise put the error screen in the screen's place. */
export const clientLoader = ({ serverLoader }: Route.ClientLoaderArgs) =>
  serverLoader().catch((thrown: unknown) => {
    // A redirect.
    if (thrown instanceof Response) throw thrown;
    return { isSending: true };
  });

/** There is no notice, because nothing has been checked yet. The card tells the result. */
export const action = panelAction(async ({ form, toScreen }) => {
  await once(form, startSending);
  return toScreen();
});

export default function SendBackup() {
  return (
    <ConfirmDialog
      title={SEND_LABEL}
      question="Sitenin şimdiki halinin yedeği alınıp depoya gönderilsin mi?"
      submitLabel="Gönder"
      failure="Gönderme başlatılamadı"
    />
  );
}
