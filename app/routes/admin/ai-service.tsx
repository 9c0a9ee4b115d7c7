import { describeWith } from "~/features/ai/describe.server";
import { AI_LABELS, AI_SETTINGS, AI_TITLE, type AiField } from "~/features/ai/service";
import {
  changeAiService,
  describeAiService,
  getAiService,
  removeAiKey,
  withTyped,
} from "~/features/ai/service.server";
import { fieldError } from "~/lib/http/errors";
import { formOf, textOf, textsOf } from "~/lib/input/form";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { Alert } from "~/ui/Alert";
import { Button, ButtonRow } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { SETTINGS_PATH, settingsUrl } from "~/ui/panel/panel";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { useSubmitting } from "~/ui/use-submitting";
import type { Route } from "./+types/ai-service";
import { panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { redirectWithNotice } from "./notices.server";

/**
 * Without the key, which is never sent back: `hadKey` says that one was typed. `sample` is what the service wrote
 * when it was tried.
 */
const readForm = (
  form: FormData,
): { aiAddress: string; aiModel: string; hadKey: string; sample?: string } => ({
  ...textsOf(form, ["aiAddress", "aiModel"]),
  hadKey: textOf(form, "apiKey") ? "1" : textOf(form, "hadKey"),
});

const RETYPE = "Yazdığınız anahtar güvenlik için geri getirilmedi. Yeniden yazın";

const alertFor = (form: FormData) =>
  textOf(form, "intent") === "try" ? "Deneme başarısız" : "Kaydedilemedi";

export async function loader(args: Route.LoaderArgs) {
  const { hasKey, fixed, ...service } = await describeAiService();
  return {
    hasKey,
    fixed,
    state: await loadForm(args, readForm, async () => ({ ...service, hadKey: "" }), SETTINGS_PATH),
  };
}

export const action = (args: Route.ActionArgs) =>
  editAction(args, {
    read: readForm,
    alertFor,
    async work({ form, intent, values, changesTo }) {
      const [{ actor }, apiKey] = [panelOf(args), textOf(form, "apiKey")];
      if (values.hadKey && !apiKey && intent !== "remove") throw fieldError("apiKey", RETYPE);
      if (intent === "try") {
        const service = withTyped(await getAiService(), { ...values, apiKey });
        return { sample: await describeWith(service, { gameName: "Sweet Bonanza" }) };
      }
      if (intent === "remove") await removeAiKey(actor);
      else await changeAiService(actor, (stored) => ({ ...changesTo(readForm(formOf(stored))), apiKey }));
      const notice = intent === "remove" ? "Anahtar silindi" : "Yapay zekâ ayarları kaydedildi";
      return redirectWithNotice(args.context, settingsUrl(args.url.search), notice);
    },
  });

export const clientAction = async ({ request, serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, alertFor(await request.clone().formData()));

export const shouldRevalidate = unlessAnswered;

export default function AiServiceDialog({
  loaderData: { state, hasKey, fixed },
  actionData: outcome,
}: Route.ComponentProps) {
  const { defaults, values, formProps } = useTypedValues(state, readForm, outcome);
  const sent = useSubmitting();
  const sample = outcome?.filledIn?.sample;
  const worked = <Alert tone="success">{`Servis çalışıyor. Yazdığı örnek: ${sample}`}</Alert>;
  const field = (name: AiField, hint: string) => ({
    name,
    label: AI_LABELS[name],
    error: outcome?.fields?.[name],
    readOnly: fixed.includes(name),
    hint: fixed.includes(name)
      ? `Sunucudaki ayar geçerli. Değiştirmek için .env dosyasındaki ${AI_SETTINGS[name]} kullanılır.`
      : hint,
    autoComplete: "off",
    autoCapitalize: "none",
    spellCheck: false,
  });
  const keyHint = hasKey
    ? "Bir anahtar kayıtlı. Boş bırakırsanız o kalır; adresi değiştirirseniz yeniden yazın."
    : "Bir daha gösterilmez ve yedeklere girmez.";
  return (
    <EditForm title={AI_TITLE} submitLabel="Kaydet" {...formProps}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={{ labels: AI_LABELS }} />
      {/* Without scripts the dialog comes back at its top. */}
      {sample && <div className="without-script">{worked}</div>}
      <input type="hidden" name="hadKey" value={defaults.hadKey} />
      <InputField
        {...field("apiKey", defaults.hadKey ? `${RETYPE}.` : keyHint)}
        type="password"
        autoComplete="new-password"
      />
      <InputField
        {...field("aiAddress", "OpenAI ya da onunla uyumlu herhangi bir servis.")}
        inputMode="url"
        defaultValue={defaults.aiAddress}
      />
      <InputField
        {...field("aiModel", "Servisin sayfasında yazdığı gibi.")}
        defaultValue={defaults.aiModel}
      />
      <ButtonRow>
        <Button name="intent" value="try" disabled={Boolean(sent)} busy={sent?.get("intent") === "try"}>
          Dene
        </Button>
        {hasKey && !fixed.includes("apiKey") && (
          <Button name="intent" value="remove" tone="quiet" disabled={Boolean(sent)}>
            Anahtarı Sil
          </Button>
        )}
      </ButtonRow>
      {sample && <div className="needs-script">{worked}</div>}
      <Note>Deneme, servisten tek bir açıklama ister ve hiçbir şeyi kaydetmez.</Note>
    </EditForm>
  );
}
