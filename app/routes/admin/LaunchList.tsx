import type { ReactNode } from "react";
import { Form, Link, useLocation } from "react-router";
import { CARD_ID } from "~/features/backups/backup";
import type { Launch } from "~/features/settings/launch.server";
import { pathOf } from "~/lib/http/paths";
import { changeSearch } from "~/lib/http/search-params";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { LIBRARY_PATH, SETTINGS_PATH } from "~/ui/panel/panel";
import styles from "./LaunchList.module.css";

function Telling({ milestone, children }: { milestone: string; children: string }) {
  return (
    <Form method="post" action={`/admin/launch${useLocation().search}`} preventScrollReset replace>
      <Button name="milestone" value={milestone} tone={milestone === "listDismissed" ? "quiet" : "plain"}>
        {children}
      </Button>
    </Form>
  );
}

/** Each step leads to another screen, or unfolds to say how it is done. */
type Step = { title: string } & ({ to: string } | { how: ReactNode });

const stepsOf = ({ wrongSettings }: Launch): Record<keyof Launch["done"], Step> => ({
  password: { title: "Şifrenizi değiştirin", to: `${SETTINGS_PATH}#password` },
  address: {
    title: "Sitenin adresini ve vekil sunucuyu ayarlayın",
    how: (
      <>
        <p>Sunucudaki .env dosyasına şunu yazıp Makara’yı yeniden başlatın. Bu, kurulumda bir kez yapılır.</p>
        <pre>{wrongSettings.join("\n")}</pre>
      </>
    ),
  },
  name: { title: "Site adını ve iletişim metnini yazın", to: SETTINGS_PATH },
  links: { title: "Oyunların bağlantılarını denetleyin", to: `${LIBRARY_PATH}/check` },
  phone: {
    title: "Telefonda bir oyun oynayın",
    how: (
      <>
        <p>
          Bu kodu telefonunuzla okutun ya da <a href={pathOf("home")}>siteyi telefonda açın</a>, sonra bir
          oyuna dokunun.
        </p>
        <img
          src={pathOf("qr") + changeSearch("", { path: pathOf("home") })}
          alt="Sitenin QR kodu"
          width={132}
          height={132}
          loading="lazy"
        />
      </>
    ),
  },
  permission: {
    title: "Oyun sağlayıcısından izin alın",
    how: (
      <>
        <p>
          Katalogdaki oyunları ve kapaklarını göstermek için{" "}
          <a href="https://www.pragmaticplay.com/" target="_blank" rel="noreferrer">
            Pragmatic Play
          </a>
          ’den yazılı izin isteyin.
        </p>
        <Telling milestone="permissionGiven">İzni Aldım</Telling>
      </>
    ),
  },
  backup: { title: "Bir yedeği bilgisayarınıza indirin", to: `${SETTINGS_PATH}#${CARD_ID}` },
});

export function LaunchList(launch: Launch) {
  const steps = Object.entries(stepsOf(launch)).map(([name, step]) => ({
    ...step,
    isDone: launch.done[name as keyof Launch["done"]],
  }));
  const title = `Açılış listesi (${steps.filter(({ isDone }) => isDone).length}/${steps.length})`;
  return (
    <Card title={title} actions={<Telling milestone="listDismissed">Kaldır</Telling>}>
      <ul className={styles.steps}>
        {steps.map((step) => (
          <li key={step.title} data-done={step.isDone || undefined}>
            {step.isDone ? (
              <span>
                {step.title} <span className="visually-hidden">(tamam)</span>
              </span>
            ) : "to" in step ? (
              <Link to={step.to}>{step.title}</Link>
            ) : (
              <details>
                <summary>{step.title}</summary>
                <div>{step.how}</div>
              </details>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
