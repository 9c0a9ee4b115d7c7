import { ADMIN_WORDS, EDITOR_NOTE } from "~/features/admins/AccountCards";
import { addAdmin, listAdmins } from "~/features/admins/admins.server";
import { AUTH_LABELS, ROLE_LABELS } from "~/features/admins/labels";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import { textOf, textsOf } from "~/lib/input/form";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { InputField, Options, SelectField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { SETTINGS_PATH, settingsUrl } from "~/ui/panel/panel";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import type { Route } from "./+types/account-add";
import { once, panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { deletedSince, redirectWithNotice } from "./notices.server";

const FAILED = "Hesap eklenemedi";

/** Without the password, which is never sent back. */
const readAccount = (form: FormData) => textsOf(form, ["username", "role"]);

export const loader = (args: Route.LoaderArgs) =>
  loadForm(args, readAccount, async () => ({ username: "", role: "editor" }), SETTINGS_PATH);

export const action = (args: Route.ActionArgs) =>
  editAction(args, {
    read: readAccount,
    alertFor: () => FAILED,
    async work({ form, values }) {
      const id = await once(form, () =>
        addAdmin(panelOf(args).actor, { ...values, password: textOf(form, "password") }),
      );
      const isThere = (await listAdmins()).some((admin) => admin.id === id);
      return redirectWithNotice(
        args.context,
        settingsUrl(args.url.search),
        isThere ? "Hesap eklendi" : deletedSince("hesap"),
      );
    },
  });

export const clientAction = ({ serverAction }: Route.ClientActionArgs) => orRefusal(serverAction, FAILED);

export const shouldRevalidate = unlessAnswered;

export default function AddAccount({ loaderData, actionData: outcome }: Route.ComponentProps) {
  const { defaults, values, formProps } = useTypedValues(loaderData, readAccount, outcome);
  const field = (name: "username" | "password" | "role") => ({
    name,
    label: AUTH_LABELS[name],
    error: outcome?.fields?.[name],
  });
  return (
    <EditForm title="Yeni Hesap Ekle" submitLabel="Hesabı Ekle" {...formProps}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={ADMIN_WORDS} />
      <InputField
        {...field("username")}
        defaultValue={defaults.username}
        autoComplete="off"
        autoCapitalize="none"
        required
      />
      <InputField
        {...field("password")}
        type="password"
        autoComplete="new-password"
        required
        hint={`En az ${MIN_PASSWORD_CHARS} karakter. Kendisine siz iletin; girince değiştirebilir.`}
      />
      <SelectField {...field("role")} defaultValue={defaults.role} hint={EDITOR_NOTE}>
        <Options labels={ROLE_LABELS} />
      </SelectField>
    </EditForm>
  );
}
