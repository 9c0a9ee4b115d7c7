import { useActionData } from "react-router";
import { renderSVG } from "uqr";
import { linkOf } from "~/features/admins/codes.server";
import { SECOND_STEP_PATH, SECOND_STEP_TITLE } from "~/features/admins/labels";
import { CodeField, ProofFields } from "~/features/admins/ProofFields";
import { confirmRecoveryCodes, findUnconfirmed } from "~/features/admins/recovery-codes.server";
import { addSecondStep, offerSecret, renewRecoveryCodes } from "~/features/admins/second-step.server";
import { getSite } from "~/features/settings/site.server";
import type { Refusal } from "~/lib/http/refusal";
import { textOf } from "~/lib/input/form";
import { Note } from "~/ui/Card";
import { ConfirmDialog, DialogForm } from "~/ui/panel/ConfirmDialog";
import { Dialog } from "~/ui/panel/Dialog";
import { confirming, once, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/second-step";
import styles from "./SecondStep.module.css";

export async function loader(args: Route.LoaderArgs) {
  const { actor } = panelOf(args);
  if (actor.hasSecondStep) return { unconfirmed: await findUnconfirmed(actor) };
  const secret = offerSecret(actor);
  const link = linkOf(secret, (await getSite()).name, actor.admin.username);
  return {
    offer: { secret, link, qr: `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3 }))}` },
  };
}

// New codes come from the loader, so a reload, Back or another tab shows them again.
export const action = panelAction(async (sent) => {
  const { actor, form, redirectTo, toScreen } = sent;
  switch (textOf(form, "step")) {
    case "confirm":
      if (await confirmRecoveryCodes(actor, textOf(form, "seed")))
        return toScreen("Kurtarma kodlarınız artık gösterilmeyecek");
      return redirectTo(SECOND_STEP_PATH, {
        text: "Bu arada kodlarınız değişti; az önce gördükleriniz artık geçersiz.",
        tone: "warning",
      });
    case "renew":
      await once(form, () => renewRecoveryCodes(actor, confirming(sent)));
      return redirectTo(SECOND_STEP_PATH, "Kodlar yenilendi. Eskileri artık geçersiz.");
    default:
      await once(form, () => addSecondStep(actor, textOf(form, "code"), confirming(sent)));
      return redirectTo(SECOND_STEP_PATH, "İki adımlı giriş açık. Diğer oturumlarınız kapatıldı.");
  }
});

const CODES_TITLE = "Kurtarma Kodları";

function NewCodes({ seed, codes }: { seed: string; codes: string[] }) {
  return (
    <Dialog title={CODES_TITLE}>
      <DialogForm failure="Onaylanamadı" submitLabel="Kaydettim" cancelLabel="Sonra">
        <input type="hidden" name="step" value="confirm" />
        <input type="hidden" name="seed" value={seed} />
        <p>
          Telefonunuzu kaybederseniz bu kodlarla girersiniz; her biri bir kez geçer. Yazdırın ya da
          telefonunuzun dışında bir yere kaydedin.{" "}
          <strong>Onayladıktan sonra bir daha gösterilmezler.</strong>
        </p>
        <ul className={styles.codes} aria-label="Kurtarma kodları">
          {codes.map((code) => (
            <li key={code}>{code}</li>
          ))}
        </ul>
        <a
          className={styles.download}
          href={`data:text/plain,${encodeURIComponent(codes.join("\n"))}`}
          download="kurtarma-kodlari.txt"
        >
          Dosya Olarak İndir
        </a>
      </DialogForm>
    </Dialog>
  );
}

function RenewCodes({ isUnconfirmed }: { isUnconfirmed: boolean }) {
  return (
    <ConfirmDialog
      title={CODES_TITLE}
      question="Yeni kodlar alırsanız eskileri geçersiz olur. Telefonunuzdaki uygulama olduğu gibi çalışır."
      submitLabel="Yeni Kodlar Al"
      failure="Kodlar yenilenemedi"
    >
      <input type="hidden" name="step" value="renew" />
      {isUnconfirmed && <Note>Onaylamadığınız kodlar yalnızca onları aldığınız oturumda gösterilir.</Note>}
      <ProofFields />
    </ConfirmDialog>
  );
}

export default function SecondStep({ loaderData: { offer, unconfirmed } }: Route.ComponentProps) {
  const fields = useActionData<Refusal>()?.fields;
  if (unconfirmed?.codes.length) return <NewCodes {...unconfirmed} />;
  if (!offer) return <RenewCodes isUnconfirmed={unconfirmed !== undefined} />;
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
