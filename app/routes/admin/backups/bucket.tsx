import { ProofFields } from "~/features/admins/ProofFields";
import { BUCKET_LABELS, BUCKET_TITLE } from "~/features/backups/bucket/bucket";
import { sendDailyBackup } from "~/features/backups/bucket/offsite.server";
import { getBucket, removeBucket, saveBucket, tryBucket } from "~/features/backups/bucket/settings.server";
import { textOf, type ValuesOf } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";
import { ButtonRow } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Group } from "~/ui/Choices";
import { Fields, InputField } from "~/ui/Field";
import { EditDialog, IntentButton } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { hadKeyIn, SecretField, typedKey } from "../settings/SecretField";
import { confirming, once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/bucket";

const FIELDS = {
  address: textOf,
  bucketName: textOf,
  region: textOf,
  keyId: textOf,
  hadKey: hadKeyIn("secret"),
};
const AS_TYPED = { autoCapitalize: "none", spellCheck: false };

export async function loader(args: Route.LoaderArgs) {
  const bucket = await getBucket();
  return {
    isSet: bucket !== undefined,
    hasKey: bucket?.secret !== undefined,
    state: await loadForm(args, FIELDS, async () => bucket ?? {}),
  };
}

export const action = editAction<ValuesOf<typeof FIELDS>, { works: boolean }>(FIELDS, async (sent) => {
  const { actor, form, intent, values, toScreen } = sent;
  const input = () => ({ ...values, secret: typedKey("secret", sent) });
  if (intent === "try") return tryBucket(input()).then(() => ({ works: true }));
  await once(form, () =>
    intent === "remove"
      ? removeBucket(actor, confirming(sent))
      : saveBucket(actor, input(), confirming(sent)),
  );
  void sendDailyBackup();
  return toScreen(
    intent === "remove" ? "Yedekler artık kovaya gönderilmeyecek. Kovadakiler duruyor." : "Kova kaydedildi",
  );
});

export default function Bucket({ loaderData: { state, isSet, hasKey }, actionData }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, { labels: BUCKET_LABELS });
  return (
    <EditDialog
      form={form}
      title={BUCKET_TITLE}
      failure={({ intent }) => (intent === "try" ? "Deneme başarısız" : "Kaydedilemedi")}
    >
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
      {/* Without scripts the page comes back at its top, and the focus brings this into view. */}
      {actionData?.filledIn?.works && (
        <div tabIndex={-1} autoFocus>
          <Alert tone="success">
            Kova çalışıyor: küçük bir dosya yazıldı, okundu ve silindi. Henüz kaydetmediniz.
          </Alert>
        </div>
      )}
      <Group legend="Kaydetmek için">
        <ProofFields />
      </Group>
      {isSet && (
        <ButtonRow>
          <IntentButton intent="remove" tone="quiet">
            Kova Bağlantısını Kaldır
          </IntentButton>
        </ButtonRow>
      )}
    </EditDialog>
  );
}
