import { Form } from "react-router";
import { Alert } from "~/ui/Alert";
import { Button } from "~/ui/Button";
import { Fields, InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { Panel } from "~/ui/Panel";
import { useSubmitting } from "~/ui/use-submitting";
import { AUTH_LABELS } from "./labels";
import styles from "./LoginForm.module.css";

export const LOGIN_TITLE = "Admin Girişi";

export function LoginForm({ error, username }: { error?: string; username?: string }) {
  const isBusy = Boolean(useSubmitting());
  return (
    <Panel>
      <main className={styles.screen}>
        <div className={styles.box}>
          <LogoMark size={48} />
          <h1>{LOGIN_TITLE}</h1>
          <Alert>{error}</Alert>
          <Form method="post" replace>
            <Fields>
              <InputField
                label={AUTH_LABELS.username}
                name="username"
                defaultValue={username}
                autoComplete="username"
                autoCapitalize="none"
                required
              />
              <InputField
                label={AUTH_LABELS.password}
                name="password"
                type="password"
                autoComplete="current-password"
                required
              />
              <Button tone="primary" busy={isBusy}>
                {isBusy ? "Giriş Yapılıyor..." : "Giriş Yap"}
              </Button>
            </Fields>
          </Form>
        </div>
        <p>
          Şifrenizi unuttuysanız sunucuda <code lang="en">makara reset-password</code> komutunu çalıştırın.
        </p>
      </main>
    </Panel>
  );
}
