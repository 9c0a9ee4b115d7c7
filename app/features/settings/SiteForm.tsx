import { Form } from "react-router";
import { GATE_WIDTH_PX, MAX_TEXT_CHARS } from "~/lib/constants";
import { ACCEPTED_PICTURE_TYPES, PICTURE_HINT } from "~/lib/pictures";
import type { Refusal } from "~/lib/refusal";
import { FormError } from "~/ui/Alert";
import { Button, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Fields, InputField, TextAreaField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { SwitchField } from "~/ui/Switch";
import { useSubmitting } from "~/ui/use-submitting";
import { MAX_SITE_NAME_CHARS, SITE_LABELS, type SiteSettings } from "./site";
import styles from "./SiteForm.module.css";

/** The settings as the form sent them, which may not be valid. */
export type TypedSite = Omit<SiteSettings, "wideWindows"> & { wideWindows: string };

const WIDE_WINDOW_CHOICES = [
  {
    value: "gate",
    label: "Telefona yönlendir",
    note: "Oyunların yerinde, siteyi telefonda açmayı söyleyen bir ekran ve QR kod görünür.",
  },
  {
    value: "column",
    label: "Siteyi göster",
    note: "Site, telefon genişliğinde bir sütunda açılır. Oyunlar oynanır, reklamlar sayılır.",
  },
];

function LogoFields({ logoUrl, errors }: { logoUrl: string; errors: Refusal["fields"] }) {
  const hasLogo = Boolean(logoUrl) && !errors?.logoUrl;
  return (
    <fieldset className={styles.group}>
      <legend>Logo</legend>
      <div className={styles.logo}>
        <div className={styles.preview}>
          {hasLogo ? <img src={logoUrl} alt="Sitenin logosu" /> : <LogoMark />}
        </div>
        {hasLogo ? (
          <label className={styles.choice}>
            <input type="checkbox" name="removeLogo" value={logoUrl} />
            Logoyu kaldır
          </label>
        ) : (
          <Note>Kendi logonuz yokken bu simge ve site adı görünür.</Note>
        )}
      </div>
      <InputField
        label={SITE_LABELS.logoUrl}
        name="logoUrl"
        inputMode="url"
        autoCapitalize="none"
        defaultValue={logoUrl}
        hint="Bir adres yazın ya da aşağıdan dosya seçin. İkisi de varsa dosya kullanılır."
        error={errors?.logoUrl}
      />
      <InputField
        label="Logo dosyası"
        type="file"
        name="image"
        accept={ACCEPTED_PICTURE_TYPES}
        hint={`${PICTURE_HINT} Koyu zeminde okunan, yatay bir logo seçin.`}
        error={errors?.image}
      />
    </fieldset>
  );
}

export function SiteForm({ site, refused }: { site: TypedSite; refused?: Refusal }) {
  const isBusy = useSubmitting()?.get("intent") === "site";
  const errors = refused?.fields;
  return (
    <Card title="Site">
      <Form method="post" encType="multipart/form-data" preventScrollReset replace noValidate>
        <input type="hidden" name="intent" value="site" />
        <Fields>
          <FormError refused={refused} />
          <InputField
            label={SITE_LABELS.name}
            name="name"
            required
            maxLength={MAX_SITE_NAME_CHARS}
            defaultValue={site.name}
            hint="Sayfa başlıklarında, arama sonuçlarında ve ana ekrana eklenince görünür."
            error={errors?.name}
          />
          <TextAreaField
            label={SITE_LABELS.contactText}
            name="contactText"
            maxLength={MAX_TEXT_CHARS}
            defaultValue={site.contactText}
            hint="İletişim sayfasında, yazdığınız gibi görünür."
            error={errors?.contactText}
          />
          <fieldset className={styles.group}>
            <legend>Splash reklamları</legend>
            <SwitchField label={SITE_LABELS.homeSplash} name="homeSplash" defaultChecked={site.homeSplash} />
            <SwitchField label={SITE_LABELS.gameSplash} name="gameSplash" defaultChecked={site.gameSplash} />
            <Note>
              Chrome ve Google Arama, telefonda tüm ekranı kaplayan reklamları cezalandırabilir: Chrome
              sitenin reklamlarını engelleyebilir, site arama sonuçlarında geriye düşebilir.
            </Note>
          </fieldset>
          <fieldset className={styles.group}>
            <legend>{SITE_LABELS.wideWindows}</legend>
            <Note>{GATE_WIDTH_PX} piksel ve daha geniş pencereler: bilgisayarlar ve tabletler.</Note>
            {WIDE_WINDOW_CHOICES.map(({ value, label, note }) => (
              <label key={value} className={styles.choice}>
                <input
                  type="radio"
                  name="wideWindows"
                  value={value}
                  defaultChecked={site.wideWindows === value}
                />
                <span>
                  {label} <small>{note}</small>
                </span>
              </label>
            ))}
          </fieldset>
          {/* Last, because what comes after a file that is far too large is not read. The key shows the address of a file that a refused form has stored. */}
          <LogoFields key={site.logoUrl} logoUrl={site.logoUrl} errors={errors} />
          <ButtonRow>
            <Button tone="primary" busy={isBusy}>
              Kaydet
            </Button>
          </ButtonRow>
        </Fields>
      </Form>
    </Card>
  );
}
