import { renderSVG } from "uqr";
import { linkOf } from "~/features/admins/codes.server";
import { SECOND_STEP_TITLE } from "~/features/admins/labels";
import { CodeField, ProofFields } from "~/features/admins/ProofFields";
import { addSecondStep, offerSecret } from "~/features/admins/second-step.server";
import { getSite } from "~/features/settings/site.server";
import { SCREENS } from "~/lib/http/screens";
import { textOf } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { DialogForm } from "~/ui/panel/ConfirmDialog";
import { Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/second-step";
import styles from "./SecondStep.module.css";

export async function loader(args: Route.LoaderArgs) {
  const { actor } = panelOf(args);
  if (actor.hasSecondStep) return {};
  const secret = offerSecret(actor);
  const link = linkOf(secret, (await getSite()).name, actor.admin.username);
  return {
    offer: { secret, link, qr: `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3 }))}` },
  };
}

export const action = panelAction(async (sent) => ({
  codes: await once(sent.form, () => addSecondStep(sent.actor, textOf(sent.form, "code"), confirming(sent))),
}));

/** Only the action's result has the recovery codes, so nothing may replace it. */
export const shouldRevalidate = () => false;

export default function SecondStep({ loaderData: { offer }, actionData }: Route.ComponentProps) {
  const { codes, fields }: { codes?: string[]; fields?: Record<string, string> } = actionData ?? {};
  if (!offer || codes)
    return (
      <Dialog title={SECOND_STEP_TITLE}>
        <Alert tone="success">İki adımlı giriş açık. Diğer oturumlarınız kapatıldı.</Alert>
        {codes && (
          <>
            <p>
              Telefonunuzu kaybederseniz bu kodlarla girersiniz; her biri bir kez geçer.{" "}
              <strong>Bir daha gösterilmezler.</strong> Yazdırın ya da telefonunuzun dışında bir yere
              kaydedin.
            </p>
            <ul className={styles.codes} aria-label="Kurtarma kodları">
              {codes.map((code) => (
                <li key={code}>{code}</li>
              ))}
            </ul>
          </>
        )}
        <DialogFooter>
          {codes && (
            <a
              className={styles.download}
              href={`data:text/plain,${encodeURIComponent(codes.join("\n"))}`}
              download="kurtarma-kodlari.txt"
            >
              Dosya olarak indir
            </a>
          )}
          <ButtonLink to={SCREENS.account.path} tone="primary" replace>
            Tamam
          </ButtonLink>
        </DialogFooter>
      </Dialog>
    );
  return (
    <Dialog title={SECOND_STEP_TITLE}>
      <DialogForm failure="İki adımlı giriş açılamadı" submitLabel="Aç">
        <p>Google Authenticator gibi bir doğrulama uygulamasıyla bu kodu okutun.</p>
        <div className={styles.offer}>
          <img src={offer.qr} alt="Doğrulama uygulaması için QR kod" width={164} height={164} />
          <div>
            <a href={offer.link}>Uygulama bu telefondaysa dokunun</a>
            <Note>Ya da bu anahtarı elle yazın:</Note>
            <code>{offer.secret.replace(/.{4}(?=.)/g, "$& ")}</code>
          </div>
        </div>
        <CodeField hint="Uygulamanın gösterdiği altı haneli kod." inputMode="numeric" error={fields?.code} />
        <ProofFields hasOwnCode />
      </DialogForm>
    </Dialog>
  );
}
