import { useEffect } from "react";
import { useOutlet, useRevalidator, type ShouldRevalidateFunction } from "react-router";
import {
  getTelegram,
  lookForChat,
  removeTelegram,
  saveTelegram,
} from "~/features/attention/telegram/connection.server";
import { clearFault, lastingFault, send } from "~/features/attention/telegram/outbox.server";
import { TELEGRAM_LABELS, TELEGRAM_TITLE } from "~/features/attention/telegram/telegram";
import { getSite } from "~/features/settings/site.server";
import { textOf } from "~/lib/input/form";
import { reportError } from "~/lib/runtime/faults.server";
import { Alert } from "~/ui/Alert";
import { ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Options, SelectField } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { EditForm, IntentButton } from "~/ui/panel/EditForm";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { formatHour } from "~/lib/input/format";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/telegram";
import { hadKeyIn, SecretField, typedKey } from "./SecretField";

const FIELDS = { hour: textOf, hadKey: hadKeyIn("token") };
const HOURS = Object.fromEntries(Array.from({ length: 24 }, (_, hour) => [hour, formatHour(hour)]));

export async function loader(args: Route.LoaderArgs) {
  const lookFault = await lookForChat().catch((error: unknown) => reportError(error).message);
  const { token, bot, chat, invitation, hour } = await getTelegram();
  return {
    hasKey: token !== undefined,
    bot,
    chatName: chat?.name,
    link: token && invitation && `https://t.me/${bot}?start=${invitation.code}`,
    fault: lookFault || (await lastingFault()),
    state: await loadForm(args, FIELDS, async () => ({ hour })),
  };
}

export const action = editAction(FIELDS, async (sent) => {
  const { actor, intent, values, toScreen } = sent;
  if (intent === "try") {
    await send(`${(await getSite()).name}: bu bir deneme mesajı. Sabah mesajları buraya gelecek.`);
    return toScreen("Deneme mesajı gönderildi");
  }
  // The dialog that asks first sends "remove".
  if (intent === "remove") await removeTelegram(actor);
  else await saveTelegram(actor, { ...values, token: typedKey("token", sent) });
  await clearFault();
  return toScreen(intent === "remove" ? "Telegram bağlantısı kaldırıldı" : "Telegram ayarları kaydedildi");
});

/** A try changes what is known of the service. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult ? !actionResult.isLost : defaultShouldRevalidate;

/** The owner comes back from Telegram's app, and expects the page to know. */
function Invitation({ link }: { link: string }) {
  const { revalidate } = useRevalidator();
  const hasDialog = useOutlet() !== null;
  useEffect(() => {
    if (hasDialog) return;
    const look = () => void revalidate();
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, [revalidate, hasDialog]);
  return (
    <>
      <p>
        <strong>Son adım:</strong> botunuzu açıp Telegram’da 'Başlat'a dokunun. Yalnızca bu bağlantıyı açan
        sohbet bağlanır; kimseyle paylaşmayın.
      </p>
      <ButtonRow>
        <ButtonLink to={link} target="_blank" rel="noreferrer" tone="primary" icon={ICONS.newTab}>
          Botu Aç
        </ButtonLink>
        <ButtonLink to={useScreen().url()} replace>
          Başlattım
        </ButtonLink>
      </ButtonRow>
    </>
  );
}

export default function Telegram({
  loaderData: { state, hasKey, bot, chatName, link, fault },
}: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, { labels: TELEGRAM_LABELS });
  const { dialogUrl } = useScreen();
  const isConnected = hasKey && chatName !== undefined;
  const buttons = (
    <>
      {isConnected && <IntentButton intent="try">Dene</IntentButton>}
      {bot && (
        <ButtonLink to={dialogUrl("delete")} tone="quiet">
          Bağlantıyı Kaldır
        </ButtonLink>
      )}
    </>
  );
  return (
    <Screen hasForm>
      <Card title={TELEGRAM_TITLE} isNarrow>
        <Alert tone="warning">{fault && !form.outcome?.error && `${fault}.`}</Alert>
        {!hasKey && (
          <p>
            Telegram’da{" "}
            <a href="https://t.me/BotFather" target="_blank" rel="noreferrer">
              @BotFather
            </a>{" "}
            ile yazışıp /newbot deyin, sonra verdiği anahtarı buraya yapıştırın.
          </p>
        )}
        {link && <Invitation link={link} />}
        {isConnected && <p>{`Bağlı: @${bot} botu, "${chatName}" sohbetine yazıyor.`}</p>}
        <EditForm
          form={form}
          failure={({ intent }) => (intent === "try" ? "Deneme başarısız" : "Kaydedilemedi")}
          buttons={buttons}
        >
          <SecretField name="token" label={TELEGRAM_LABELS.token} form={form} hasKey={hasKey} />
          <SelectField {...form.field("hour")} hint="İstanbul saatiyle.">
            <Options labels={HOURS} />
          </SelectField>
          <Note>
            Her sabah dünün sayıları, kampanyaların durumu ve 'Dikkat' listesi gelir. Sayım durursa ya da
            ücretli bir kampanyanın resmi açılmazsa (bağlantı denetimi açıkken) hemen haber gelir.{" "}
            <strong>Mesajın gelmediği bir sabah, sunucunuz çalışmıyor demektir.</strong>
          </Note>
        </EditForm>
      </Card>
    </Screen>
  );
}
