import { addAdmin, findAdminById } from "~/features/admins/admins.server";
import { ADMIN_WORDS, AUTH_LABELS, ROLES_HINT, ROLE_LABELS } from "~/features/admins/labels";
import { ProofFields } from "~/features/admins/ProofFields";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import { textOf } from "~/lib/input/form";
import { InputField, Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { confirming, once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { deletedSince } from "../shell/notices.server";
import type { Route } from "./+types/account-add";
import { SecretField } from "./SecretField";

const FIELDS = { username: textOf, role: textOf };

export const loader = (args: Route.LoaderArgs) => loadForm(args, FIELDS, async () => ({ role: "editor" }));

export const action = editAction(FIELDS, async (sent) => {
  const { actor, form, values, toScreen } = sent;
  const id = await once(form, () =>
    addAdmin(actor, { ...values, password: textOf(form, "password") }, confirming(sent)),
  );
  return toScreen((await findAdminById(id)) ? "Hesap eklendi" : deletedSince("admin"));
});

export default function AddAccount({ loaderData }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, loaderData, ADMIN_WORDS);
  return (
    <EditDialog form={form} title="Yeni Hesap Ekle" submitLabel="Hesabı Ekle" failure="Hesap eklenemedi">
      <InputField {...form.field("username")} autoCapitalize="none" required />
      <SecretField
        form={form}
        name="password"
        label={AUTH_LABELS.password}
        required
        hint={`En az ${MIN_PASSWORD_CHARS} karakter. Kendisine siz iletin; girince değiştirebilir.`}
      />
      <SelectField {...form.field("role")} hint={ROLES_HINT}>
        <Options labels={ROLE_LABELS} />
      </SelectField>
      <ProofFields />
    </EditDialog>
  );
}
