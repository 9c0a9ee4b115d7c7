import type { ShouldRevalidateFunction } from "react-router";
import { describeWith, verdictOn } from "~/features/ai/describe.server";
import { AI_LABELS, AI_SETTINGS, AI_TITLE, type AiField } from "~/features/ai/service";
import {
  changeAiService,
  describeAiService,
  getAiService,
  removeAiKey,
  withTyped,
} from "~/features/ai/service.server";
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
import { hadKeyIn, SecretField, typedKey } from "./SecretField";

const FIELDS = { aiAddress: textOf, aiModel: textOf, hadKey: hadKeyIn("apiKey") };

export async function loader(args: Route.LoaderArgs) {
  const service = await describeAiService();
  const verdict = verdictOn(await getAiService());
  return { ...service, verdict, state: await loadForm(args, FIELDS, async () => service) };
}

export const action = editAction<ValuesOf<typeof FIELDS>, { sample: string }>(FIELDS, async (sent) => {
  const { actor, intent, values, changesTo, toScreen } = sent;
  // The dialog that asks first sends this.
  if (intent === "remove") return removeAiKey(actor).then(() => toScreen("Anahtar silindi"));
  const apiKey = typedKey("apiKey", sent);
  if (intent === "try") {
    const service = withTyped(await getAiService(), { ...values, apiKey });
    return { sample: await describeWith(service, { gameName: "Sweet Bonanza" }) };
  }
  await changeAiService(actor, (stored) => ({ ...changesTo({ ...stored, apiKey: "" }), apiKey }));
  return toScreen("Yapay zekâ ayarları kaydedildi");
});

/** A try changes what is known of the service. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionResult, defaultShouldRevalidate }) =>
  actionResult ? !actionResult.isLost : defaultShouldRevalidate;

function Standing({ hasKey, aiModel, verdict }: Route.ComponentProps["loaderData"]) {
  if (!hasKey) return <p>Kapalı. Oyun açıklamalarını yazdırmak için bir anahtar girin.</p>;
  if (!verdict) return <p>Bir anahtar kayıtlı. Çalışıp çalışmadığını 'Dene' ile görebilirsiniz.</p>;
  if (verdict.fault)
    return <Alert tone="warning">Kayıtlı ayarlar son denemede çalışmadı: {verdict.fault}.</Alert>;
  return <p>Açık; açıklamaları {aiModel} yazar.</p>;
}

export default function AiService({ loaderData, actionData }: Route.ComponentProps) {
  const { state, hasKey, fixed } = loaderData;
  const form = useTypedForm(FIELDS, state, { labels: AI_LABELS });
  const { dialogUrl } = useScreen();
  const sample = actionData?.filledIn?.sample;
  const setting = (name: AiField, hint?: string) => ({
    readOnly: fixed.includes(name),
    hint: fixed.includes(name)
      ? `Sunucudaki ayar geçerli. Değiştirmek için .env dosyasındaki ${AI_SETTINGS[name]} kullanılır.`
      : hint,
    autoCapitalize: "none",
    spellCheck: false,
  });
  const buttons = (
    <>
      <IntentButton intent="try">Dene</IntentButton>
      {hasKey && !fixed.includes("apiKey") && (
        <ButtonLink to={dialogUrl("delete")} tone="quiet">
          Anahtarı Sil
        </ButtonLink>
      )}
    </>
  );
  return (
    <Screen hasForm>
      <Card title={AI_TITLE} isNarrow>
        <Standing {...loaderData} />
        <EditForm
          form={form}
          failure={({ intent }) => (intent === "try" ? "Deneme başarısız" : "Kaydedilemedi")}
          buttons={buttons}
        >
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
          <Note>'Dene', servisten tek bir açıklama ister ve hiçbir şeyi kaydetmez.</Note>
          {/* Without scripts the page comes back at its top, and the focus brings this into view. */}
          {sample && (
            <div tabIndex={-1} autoFocus>
              <Alert tone="success">{`Servis çalışıyor. Yazdığı örnek: ${sample}`}</Alert>
            </div>
          )}
        </EditForm>
      </Card>
    </Screen>
  );
}
