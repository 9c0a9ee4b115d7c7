import {
  ADMIN_WORDS,
  AUTH_LABELS,
  EDITOR_NOTE,
  PASSWORD_FIELDS,
  ROLE_LABELS,
} from "~/features/admins/labels";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import { textOf } from "~/lib/input/form";
import { Badge } from "~/ui/Badge";
import { Card, Note } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { EditForm } from "~/ui/panel/EditForm";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { panelOf } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/password";
import { changeOwnPassword } from "./password.server";

/** No password may be kept. The name is for a password manager, which has to know whose this is. */
const FIELDS = { username: textOf };

export const loader = (args: Route.LoaderArgs) =>
  loadForm(args, FIELDS, async () => panelOf(args).actor.admin);

export const action = editAction(FIELDS, changeOwnPassword);

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

/** A tab of 'Ayarlar', and the whole of 'Hesabım' for an editor, who has no 'Ayarlar'. */
export default function Password({ loaderData, matches }: Route.ComponentProps) {
  const { username, role } = matches[1].loaderData.admin;
  const form = useTypedForm(FIELDS, loaderData, ADMIN_WORDS);
  return (
    <Screen hasForm>
      <Card title={AUTH_LABELS.password} isNarrow>
        <p>
          <strong>{username}</strong> <Badge>{ROLE_LABELS[role]}</Badge>
        </p>
        {role === "editor" && <Note>{EDITOR_NOTE}</Note>}
        <EditForm form={form} failure="Şifre değiştirilemedi" submitLabel="Şifreyi Değiştir">
          <input name="username" autoComplete="username" value={username} readOnly hidden />
          {PASSWORD_FIELDS.map((name) => (
            <InputField
              key={name}
              label={AUTH_LABELS[name]}
              type="password"
              name={name}
              required
              autoComplete={name === "currentPassword" ? "current-password" : "new-password"}
              hint={name === "newPassword" && `En az ${MIN_PASSWORD_CHARS} karakter.`}
              error={form.errors[name]}
            />
          ))}
          <Note>
            Bu tarayıcıda oturumunuz açık kalır. Diğer tüm oturumlarınız ve API girişleriniz kapanır.
          </Note>
        </EditForm>
      </Card>
    </Screen>
  );
}
