import { tryAi, lastResultOf } from "~/features/ai/describe.server";
import { AI_LABELS, AI_SETTINGS, AI_TITLE, type AiField } from "~/features/ai/service";
import { AI, getAiService } from "~/features/ai/service.server";
import { describeService, removeServiceKey, saveService } from "~/features/services/services.server";
import { textOf, type ValuesOf } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { EditForm, IntentButton } from "~/ui/panel/EditForm";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/ai";
import { SecretField } from "./SecretField";
import { revalidateAfterTry, serviceFailure, TryResult } from "./service-form";

const FIELDS = { aiAddress: textOf, aiModel: textOf };

export async function loader(args: Route.LoaderArgs) {
  const { settings, hasKey, fixedFields } = await describeService(AI);
  return {
    hasKey,
    fixedFields,
    aiModel: settings.aiModel,
    verdict: lastResultOf(await getAiService()),
    state: await loadForm(args, FIELDS, async () => settings),
  };
}

export const action = editAction<ValuesOf<typeof FIELDS>, { tried: string }>(FIELDS, async (sent) => {
  const { actor, intent, toScreen } = sent;
  // The confirmation dialog sends this intent.
  if (intent === "remove") return removeServiceKey(actor, AI).then(() => toScreen("Anahtar silindi"));
  const typed = { ...sent, key: textOf(sent.form, "apiKey") };
  if (intent === "try") return { tried: `Servis çalışıyor. Yazdığı örnek: ${await tryAi(actor, typed)}` };
  await saveService(actor, AI, typed);
  return toScreen("Yapay zekâ ayarları kaydedildi");
});

export const shouldRevalidate = revalidateAfterTry;

function ServiceStatus({ hasKey, aiModel, verdict }: Route.ComponentProps["loaderData"]) {
  if (!hasKey) return <p>Kapalı. Oyun açıklamalarını yazdırmak için bir anahtar girin.</p>;
  if (!verdict) return <p>Bir anahtar kayıtlı.</p>;
  if (verdict.fault)
    return <Alert tone="warning">Kayıtlı ayarlar son denemede çalışmadı: {verdict.fault}.</Alert>;
  return <p>Açık; açıklamaları {aiModel} yazar.</p>;
}

export default function AiService({ loaderData }: Route.ComponentProps) {
  const { state, hasKey, fixedFields } = loaderData;
  const form = useTypedForm(FIELDS, state, { labels: AI_LABELS });
  const { dialogUrl } = useScreen();
  const setting = (name: AiField, hint?: string) => ({
    readOnly: fixedFields.includes(name),
    hint: fixedFields.includes(name)
      ? `Sunucudaki ayar geçerli. Değiştirmek için .env dosyasındaki ${AI_SETTINGS[name]} kullanılır.`
      : hint,
    autoCapitalize: "none",
    spellCheck: false,
  });
  const buttons = (
    <>
      <IntentButton intent="try">Dene</IntentButton>
      {hasKey && !fixedFields.includes("apiKey") && (
        <ButtonLink to={dialogUrl("delete")} tone="quiet">
          Anahtarı Sil
        </ButtonLink>
      )}
    </>
  );
  return (
    <Screen hasForm>
      <Card title={AI_TITLE} isNarrow>
        <ServiceStatus {...loaderData} />
        <EditForm form={form} failure={serviceFailure} buttons={buttons}>
          <SecretField
            name="apiKey"
            label={AI_LABELS.apiKey}
            form={form}
            hasKey={hasKey}
            {...setting("apiKey")}
          />
          <InputField
            {...form.field("aiAddress")}
            {...setting("aiAddress", "OpenAI ya da onunla uyumlu herhangi bir servis.")}
            inputMode="url"
          />
          <InputField
            {...form.field("aiModel")}
            {...setting("aiModel", "Servisin sayfasında yazdığı gibi.")}
          />
          <Note>'Dene' hiçbir şeyi kaydetmez.</Note>
          <TryResult />
        </EditForm>
      </Card>
    </Screen>
  );
}
