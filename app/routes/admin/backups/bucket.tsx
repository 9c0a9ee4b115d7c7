import { ProofFields } from "~/features/admins/ProofFields";
import { BUCKET_LABELS, BUCKET_TITLE } from "~/features/backups/bucket/bucket";
import { cancelSending, startSending } from "~/features/backups/bucket/send.server";
import { BUCKET, removeBucket, saveBucket, tryBucket } from "~/features/backups/bucket/settings.server";
import { describeService } from "~/features/services/services.server";
import { textOf, type ValuesOf } from "~/lib/input/form";
import { reportError } from "~/lib/runtime/faults.server";
import { ButtonRow } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Group } from "~/ui/Choices";
import { Fields, InputField } from "~/ui/Field";
import { EditDialog, IntentButton } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SecretField } from "../settings/SecretField";
import { serviceFailure, TryResult } from "../settings/service-form";
import { confirming, once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/bucket";

const FIELDS = {
  address: textOf,
  bucketName: textOf,
  region: textOf,
  keyId: textOf,
};
const AS_TYPED = { autoCapitalize: "none", spellCheck: false };

export async function loader(args: Route.LoaderArgs) {
  const { settings, isSaved, hasKey } = await describeService(BUCKET);
  return { isSaved, hasKey, state: await loadForm(args, FIELDS, async () => settings) };
}

export const action = editAction<ValuesOf<typeof FIELDS>, { tried: string }>(FIELDS, async (sent) => {
  const { actor, form, intent, toScreen } = sent;
  const typed = { ...sent, key: textOf(sent.form, "secret") };
  if (intent === "try") {
    await tryBucket(actor, typed);
    const changes = sent.changesTo((await describeService(BUCKET)).settings);
    const unsaved = typed.key || Object.keys(changes).length > 0 ? " Henüz kaydetmediniz." : "";
    return { tried: `Depo çalışıyor: küçük bir dosya yazıldı, okundu ve silindi.${unsaved}` };
  }
  await once(form, async () => {
    if (intent === "remove") await removeBucket(actor, confirming(sent));
    else await saveBucket(actor, typed, confirming(sent));
    cancelSending();
    // The save has happened, whatever becomes of this.
    await startSending().catch(reportError);
  });
  return toScreen(
    intent === "remove" ? "Yedekler artık depoya gönderilmeyecek. Depodakiler duruyor." : "Depo kaydedildi",
  );
});

export default function Bucket({ loaderData: { state, isSaved, hasKey } }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, { labels: BUCKET_LABELS });
  return (
    <EditDialog form={form} title={BUCKET_TITLE} failure={serviceFailure}>
      <InputField
        {...form.field("address")}
        {...AS_TYPED}
        inputMode="url"
        placeholder="https://"
        hint="Cloudflare R2, Backblaze B2, Amazon S3 ya da S3 uyumlu başka bir servis."
        aria-required
      />
      <Fields columns>
        <InputField {...form.field("bucketName")} {...AS_TYPED} hint="Herkese kapalı olmalı." aria-required />
        <InputField {...form.field("region")} {...AS_TYPED} hint="Çoğu serviste boş kalabilir." />
      </Fields>
      <InputField {...form.field("keyId")} {...AS_TYPED} aria-required />
      <SecretField name="secret" label={BUCKET_LABELS.secret} form={form} hasKey={hasKey} />
      <Note>Bu bilgileri sunucunun dışında da saklayın; yeni bir sunucuda yine gerekecekler.</Note>
      <ButtonRow>
        <IntentButton intent="try">Dene</IntentButton>
      </ButtonRow>
      <TryResult />
      <Group legend="Kaydetmek İçin">
        <ProofFields />
      </Group>
      {isSaved && (
        <ButtonRow>
          <IntentButton intent="remove" tone="quiet">
            Depo Bağlantısını Kaldır
          </IntentButton>
        </ButtonRow>
      )}
    </EditDialog>
  );
}
