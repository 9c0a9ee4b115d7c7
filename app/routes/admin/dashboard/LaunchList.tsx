import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Launch } from "~/features/settings/launch.server";
import { pathOf } from "~/lib/http/paths";
import { SCREENS } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { Button, ButtonLink } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { useInPlaceForm } from "~/ui/panel/Shell";
import styles from "./LaunchList.module.css";

function PermissionButton() {
  const { Form } = useInPlaceForm("Kaydedilemedi");
  return (
    <Form method="post" action={useScreen("").dialogUrl("launch")} preventScrollReset>
      <Button name="milestone" value="permissionGiven">
        İzni Aldım
      </Button>
    </Form>
  );
}

/** Each step leads to another screen, or unfolds to say how it is done. */
type Step = { title: string } & ({ to: string } | { how: ReactNode });

const stepsOf = ({ wrongSettings, needsDomain }: Launch): Record<keyof Launch["done"], Step> => ({
  password: { title: "Şifrenizi değiştirin", to: SCREENS.account.path },
  secondStep: { title: "İki adımlı girişi açın", to: `${SCREENS.account.path}/second-step` },
  address: {
    title: "Sitenin adresini ve vekil sunucuyu ayarlayın",
    how: needsDomain ? (
      <p>
        Site henüz bir alan adında değil. Alan adıyla kurulunca paneli o adresten açın; yazılacak ayar burada
        görünür.
      </p>
    ) : (
      <>
        <p>Sunucudaki .env dosyasına şunu yazıp Makara’yı yeniden başlatın. Bu, kurulumda bir kez yapılır.</p>
        <pre>{wrongSettings.join("\n")}</pre>
      </>
    ),
  },
  name: { title: "Site adını ve iletişim metnini yazın", to: SCREENS.site.path },
  links: { title: "Oyunların bağlantılarını denetleyin", to: `${SCREENS.games.path}/check` },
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
        <PermissionButton />
      </>
    ),
  },
  bucket: { title: "Bir kova bağlayıp ilk yedeği gönderin", to: SCREENS.backup.path },
});

export function LaunchList(launch: Launch) {
  const steps = Object.entries(stepsOf(launch)).map(([name, step]) => ({
    ...step,
    isDone: launch.done[name as keyof Launch["done"]],
  }));
  const title = `Açılış listesi (${steps.filter(({ isDone }) => isDone).length}/${steps.length})`;
  const dismiss = (
    <ButtonLink to={useScreen("").dialogUrl("launch")} tone="quiet">
      {PANEL_LABELS.remove}
    </ButtonLink>
  );
  return (
    <Card title={title} actions={dismiss}>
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
