import { Form } from "react-router";
import { MIN_PASSWORD_CHARS } from "~/lib/constants";
import type { Refusal } from "~/lib/refusal";
import { FormError } from "~/ui/Alert";
import { Button, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Fields, InputField } from "~/ui/Field";
import { useSubmitting } from "~/ui/use-submitting";
import { AUTH_LABELS } from "./labels";

export const PASSWORD_FIELDS = ["currentPassword", "newPassword", "repeatedPassword"] as const;

export function PasswordForm({ refused }: { refused?: Refusal }) {
  const isBusy = useSubmitting()?.get("intent") === "password";
  return (
    <Card title={AUTH_LABELS.password}>
      <Form method="post" preventScrollReset replace noValidate>
        <input type="hidden" name="intent" value="password" />
        <Fields>
          <FormError refused={refused} />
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
          <Note>Bu tarayıcıda oturumunuz açık kalır. Diğer tüm oturumlar ve API girişleri kapanır.</Note>
          <ButtonRow>
            <Button busy={isBusy}>Şifreyi Değiştir</Button>
          </ButtonRow>
        </Fields>
      </Form>
    </Card>
  );
}
