import { useEffect } from "react";
import { useOutlet, useRevalidator } from "react-router";
import {
  connectWaitingChat,
  removeTelegram,
  saveTelegram,
  TELEGRAM,
} from "~/features/attention/telegram/connection.server";
import { clearFault, lastingFault, tryTelegram } from "~/features/attention/telegram/outbox.server";
import { TELEGRAM_LABELS, TELEGRAM_TITLE } from "~/features/attention/telegram/telegram";
import { describeService } from "~/features/services/services.server";
import { textOf, type ValuesOf } from "~/lib/input/form";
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
import { formatHour, type FieldWords } from "~/lib/input/format";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/telegram";
import { SecretField } from "./SecretField";
import { revalidateAfterTry, serviceFailure, TryResult } from "./service-form";

const FIELDS = { hour: textOf };
const HOURS = Object.fromEntries(Array.from({ length: 24 }, (_, hour) => [hour, formatHour(hour)]));
const WORDS: FieldWords = {
  labels: TELEGRAM_LABELS,
  describe: (name, value) => (name === "hour" ? formatHour(Number(value)) : undefined),
};

export async function loader(args: Route.LoaderArgs) {
  const lookupFault = await connectWaitingChat().catch((error: unknown) => reportError(error).message);
  const { settings, hasKey } = await describeService(TELEGRAM);
  const { bot, chat, invitation } = settings;
  return {
    hasKey,
    bot,
    chatName: chat?.name,
    link: hasKey && invitation && `https://t.me/${bot}?start=${invitation.code}`,
    fault: lookupFault || (await lastingFault()),
    state: await loadForm(args, FIELDS, async () => settings),
  };
}

export const action = editAction<ValuesOf<typeof FIELDS>, { tried: string }>(FIELDS, async (sent) => {
  const { actor, intent, toScreen } = sent;
  const typed = { ...sent, key: textOf(sent.form, "token") };
  if (intent === "try") {
    await tryTelegram(actor, typed);
    const unsaved = typed.key && ". Yazdığınız anahtarı henüz kaydetmediniz.";
    return { tried: `Deneme mesajı gönderildi${unsaved}` };
  }
  // The confirmation dialog sends "remove".
  if (intent === "remove") await removeTelegram(actor);
  else await saveTelegram(actor, typed);
  await clearFault();
  return toScreen(intent === "remove" ? "Telegram bağlantısı kaldırıldı" : "Telegram ayarları kaydedildi");
});

export const shouldRevalidate = revalidateAfterTry;

/** Reloads the page's data when the owner returns from Telegram's app, to show the connected chat. */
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

export default function Telegram({ loaderData }: Route.ComponentProps) {
  const { state, hasKey, bot, chatName, link, fault } = loaderData;
  const form = useTypedForm(FIELDS, state, WORDS);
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
        <EditForm form={form} failure={serviceFailure} buttons={buttons}>
          <SecretField name="token" label={TELEGRAM_LABELS.token} form={form} hasKey={hasKey} />
          <SelectField {...form.field("hour")} hint="İstanbul saatiyle.">
            <Options labels={HOURS} />
          </SelectField>
          <Note>
            Her sabah dünün sayıları, kampanyaların durumu ve 'Dikkat' listesi gelir. Sayım durursa ya da
            ücretli bir kampanyanın resmi açılmazsa (adres denetimi açıkken) hemen haber gelir.{" "}
            <strong>Mesajın gelmediği bir sabah, sunucunuz çalışmıyor demektir.</strong>
          </Note>
          <TryResult />
        </EditForm>
      </Card>
    </Screen>
  );
}
