import { changeColleague, findAdminById } from "~/features/admins/admins.server";
import { ADMIN_WORDS, AUTH_LABELS, ROLES_HINT, ROLE_LABELS } from "~/features/admins/labels";
import { ProofFields } from "~/features/admins/ProofFields";
import { historyUrl } from "~/features/history/history";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import { isChecked, textOf } from "~/lib/input/form";
import { Choice, Group } from "~/ui/Choices";
import { Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { confirming, once, panelOf } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/account-edit";
import { SecretField } from "./SecretField";

const FIELDS = { role: textOf, removesSecondStep: isChecked };

export async function loader(args: Route.LoaderArgs) {
  const admin = await findAdminById(args.params.id);
  if (!admin) throw panelOf(args).toScreen();
  return { admin, state: await loadForm(args, FIELDS, async () => admin) };
}

export const action = editAction(FIELDS, async (sent) => {
  const { actor, params, form, changesTo, toScreen } = sent;
  const input = {
    ...changesTo((await findAdminById(params.id)) ?? {}),
    newPassword: textOf(form, "newPassword"),
  };
  const isChanged = await once(form, () => changeColleague(actor, params.id ?? "", input, confirming(sent)));
  return toScreen(isChanged ? "Hesap güncellendi" : "Değişen bir şey olmadı");
});

export default function EditAccount({ loaderData: { admin, state } }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, ADMIN_WORDS);
  return (
    <EditDialog
      form={form}
      title="Hesabı Düzenle"
      submitLabel="Hesabı Güncelle"
      failure="Hesap güncellenemedi"
      historyUrl={historyUrl(admin.id)}
    >
      <strong>{admin.username}</strong>
      <SelectField {...form.field("role")} hint={ROLES_HINT}>
        <Options labels={ROLE_LABELS} />
      </SelectField>
      <SecretField
        form={form}
        name="newPassword"
        label={AUTH_LABELS.newPassword}
        hint={`Boşsa şifresi değişmez. En az ${MIN_PASSWORD_CHARS} karakter; açık oturumları kapanır.`}
      />
      {admin.hasSecondStep && (
        <Choice
          type="checkbox"
          {...form.flag("removesSecondStep")}
          label="İki adımlı girişini kaldır"
          note="Telefonunu ve kurtarma kodlarını kaybettiyse."
        />
      )}
      <Group legend="Kaydetmek İçin">
        <ProofFields />
      </Group>
    </EditDialog>
  );
}
