import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Launch } from "~/features/settings/launch.server";
import { CODES_ANCHOR, WIDE_WINDOW_LABELS, WIDE_WINDOW_NOTES } from "~/features/settings/site";
import { pathOf } from "~/lib/http/paths";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { Button, ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { LinkField } from "~/ui/LinkField";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { useInPlaceForm } from "~/ui/panel/Shell";
import styles from "./LaunchList.module.css";

/** A button that ticks its step by sending one field. */
function StepButton(button: { name: "milestone" | "wideWindows"; value: string; children: string }) {
  const { Form } = useInPlaceForm("Kaydedilemedi");
  return (
    <Form method="post" action={useScreen("").dialogUrl("launch")} preventScrollReset>
      <Button {...button} />
    </Form>
  );
}

/** Each step leads to another screen, or unfolds to say how it is done. */
type Step = { title: string } & ({ to: string } | { how: ReactNode });

const stepsOf = ({ wrongSettings, needsDomain, sitemap }: Launch): Record<keyof Launch["done"], Step> => ({
  password: { title: "Şifrenizi değiştirin", to: SCREENS.account.path },
  secondStep: { title: "İki adımlı girişi açın", to: `${SCREENS.account.path}/second-step` },
  address: {
    title: "Sitenin adresini ayarlayın",
    how: needsDomain ? (
      <p>
        Site henüz bir alan adında değil. Alan adıyla kurulunca paneli o adresten açın; yazılacak ayar burada
        görünür.
      </p>
    ) : (
      <>
        <p>Sunucudaki .env dosyasına şunu yazıp Makara’yı yeniden başlatın.</p>
        <pre>{wrongSettings.join("\n")}</pre>
      </>
    ),
  },
  name: { title: "Site adını ve iletişim bilgisini yazın", to: SCREENS.site.path },
  wideWindows: {
    title: "Bilgisayardan gelenlerin ne göreceğini seçin",
    how: (
      <>
        <p>Şu an bilgisayardan ya da tabletten gelenler yalnızca QR kod görüyor.</p>
        {(["column", "gate"] as const).map((choice) => (
          <div key={choice}>
            <StepButton name="wideWindows" value={choice}>
              {WIDE_WINDOW_LABELS[choice]}
            </StepButton>
            <Note>{WIDE_WINDOW_NOTES[choice]}</Note>
          </div>
        ))}
      </>
    ),
  },
  links: { title: "Oyunların adreslerini denetleyin", to: `${SCREENS.games.path}/check` },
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
        <StepButton name="milestone" value="permissionGiven">
          İzni Aldım
        </StepButton>
      </>
    ),
  },
  searchConsole: {
    title: "Siteyi Google Search Console’a ekleyin",
    how: (
      <>
        <p>
          Sitenizi{" "}
          <a href="https://search.google.com/search-console" target="_blank" rel="noreferrer">
            Search Console
          </a>
          ’a ekleyin ve verdiği HTML etiketini{" "}
          <Link to={`${screenUrl("site", { [CODES_ANCHOR]: "1" })}#${CODES_ANCHOR}`}>
            doğrulama kodlarına
          </Link>{" "}
          yapıştırın. Sonra oradaki "Site Haritaları" bölümüne bu adresi gönderin. Bing ve Yandex’te de
          aynısını yapabilirsiniz.
        </p>
        <LinkField label="Site Haritası" link={sitemap} />
        <StepButton name="milestone" value="sitemapSent">
          Gönderdim
        </StepButton>
      </>
    ),
  },
  bucket: { title: "Yedekler için uzak depo bağlayın", to: SCREENS.backup.path },
});

export function LaunchList(launch: Launch) {
  const steps = Object.entries(stepsOf(launch)).map(([name, step]) => ({
    ...step,
    isDone: launch.done[name as keyof Launch["done"]],
  }));
  const title = `Açılış Listesi (${steps.filter(({ isDone }) => isDone).length}/${steps.length})`;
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
