import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import type { FieldWords } from "~/lib/input/format";
import type { Refusal } from "~/lib/http/refusal";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { FormError } from "~/ui/Alert";
import { Badge } from "~/ui/Badge";
import { Button, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Fields, InputField } from "~/ui/Field";
import { useSubmitting } from "~/ui/use-submitting";
import styles from "./AccountCards.module.css";
import { AUTH_LABELS, ROLE_LABELS } from "./labels";
import type { Admin } from "./sessions.server";

export const PASSWORD_FIELDS = ["currentPassword", "newPassword", "repeatedPassword"] as const;
export const PASSWORD_FAILED = "Şifre değiştirilemedi";

export const ADMIN_WORDS: FieldWords = {
  labels: AUTH_LABELS,
  describe: (_, role) => ROLE_LABELS[role as Admin["role"]],
};

/** Goes inside a form, which it sends with the intent "password". */
export function PasswordCard({ username, refused }: { username: string; refused?: Partial<Refusal> }) {
  const isBusy = useSubmitting()?.get("intent") === "password";
  return (
    <Card title={AUTH_LABELS.password} anchor="password">
      <Fields>
        <FormError error={refused?.error} />
        {/* Without it, a password manager would put the name in whichever field comes before these. */}
        <input autoComplete="username" value={username} readOnly hidden />
        {PASSWORD_FIELDS.map((name) => (
          <InputField
            key={name}
            label={AUTH_LABELS[name]}
            type="password"
            name={name}
            required
            autoComplete={name === "currentPassword" ? "current-password" : "new-password"}
            hint={name === "newPassword" && `En az ${MIN_PASSWORD_CHARS} karakter.`}
            error={refused?.fields?.[name]}
          />
        ))}
        <Note>Bu tarayıcıda oturumunuz açık kalır. Diğer tüm oturumlarınız ve API girişleriniz kapanır.</Note>
        <ButtonRow>
          <Button name="intent" value="password" busy={isBusy}>
            Şifreyi Değiştir
          </Button>
        </ButtonRow>
      </Fields>
    </Card>
  );
}

export const EDITOR_NOTE = `${ROLE_LABELS.editor}, Ayarlar'ı açmak ve çöp kutusunu boşaltmak dışında her şeyi yapabilir.`;

/** Its buttons send the form that it stands in, so that what is typed there outlasts their dialogs. */
export function AccountsCard({ admins, ownId }: { admins: Admin[]; ownId: string }) {
  const ownerCount = admins.filter(({ role }) => role === "owner").length;
  const add = (
    <Button name="account" value="new" icon={ADMIN_ICONS.plus}>
      Hesap Ekle
    </Button>
  );
  return (
    <Card title="Hesaplar" actions={add}>
      <ul className={styles.accounts}>
        {admins.map(({ id, username, role }) => (
          <li key={id}>
            <p>
              <strong>{username}</strong> {id === ownId && <span>(siz)</span>}{" "}
              <Badge tone={role === "owner" ? "accent" : "neutral"}>{ROLE_LABELS[role]}</Badge>
            </p>
            {(role !== "owner" || ownerCount > 1) && (
              <Button
                name="account"
                value={id}
                tone="quiet"
                icon={ADMIN_ICONS.trash}
                aria-label={`Kaldır: ${username}`}
              />
            )}
          </li>
        ))}
      </ul>
      <Note>{EDITOR_NOTE}</Note>
    </Card>
  );
}
