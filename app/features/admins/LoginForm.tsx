import { Form } from "react-router";
import { Alert } from "~/ui/Alert";
import { Button } from "~/ui/Button";
import { Fields, InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { Panel } from "~/ui/Panel";
import { useSubmitting } from "~/ui/use-submitting";
import { AUTH_LABELS } from "./labels";
import styles from "./LoginForm.module.css";
import { CodeField } from "./ProofFields";

export const LOGIN_TITLE = "Admin Girişi";

interface LoginFormProps {
  action: string;
  hasEnded: boolean;
  /** The form that was being sent when the session ended. */
  typed?: string;
  /** The password was right, and the code is still to come. */
  ticket?: string;
  isRestored: boolean;
  error?: string;
  username?: string;
}

export function LoginForm({ action, hasEnded, typed, ticket, isRestored, error, username }: LoginFormProps) {
  const outlook = typed
    ? "Giriş yapınca yazdıklarınızla birlikte kaldığınız yere döneceksiniz."
    : "Lütfen tekrar giriş yapın.";
  const isBusy = Boolean(useSubmitting());
  return (
    <Panel>
      <main className={styles.screen}>
        <div className={styles.box}>
          <LogoMark size={48} />
          <h1>{LOGIN_TITLE}</h1>
          {isRestored && hasEnded ? (
            <Alert tone="success">Yedek geri yüklendi. Yeniden giriş yapın.</Alert>
          ) : (
            <Alert tone="warning">{(hasEnded || typed) && `Oturumunuz sona erdi. ${outlook}`}</Alert>
          )}
          <Alert>{error}</Alert>
          <Form method="post" action={action} encType="multipart/form-data" replace>
            {typed && <input type="hidden" name="typed" value={typed} />}
            <Fields>
              {ticket ? (
                <>
                  <input type="hidden" name="ticket" value={ticket} />
                  <input type="hidden" name="username" value={username ?? ""} />
                  <p>
                    <strong>{username}</strong> · <a href={action}>Başka hesapla gir</a>
                  </p>
                  <CodeField required autoFocus />
                </>
              ) : (
                <>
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
                </>
              )}
              <Button tone="primary" busy={isBusy}>
                {isBusy ? "Giriş Yapılıyor..." : "Giriş Yap"}
              </Button>
            </Fields>
          </Form>
        </div>
        <p>
          Telefonunuzu kaybettiyseniz bir kurtarma kodunuzu kullanın. Yine de giremiyorsanız site sahibine
          başvurun ya da sunucuda <code lang="en">makara reset-password KULLANICI</code> komutunu çalıştırın.
        </p>
      </main>
    </Panel>
  );
}
