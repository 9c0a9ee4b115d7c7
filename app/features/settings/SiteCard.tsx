import { useState } from "react";
import { GATE_WIDTH_PX } from "~/lib/constants";
import { isChecked, sentTextsOf, textOf, textsOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import type { FieldWords } from "~/lib/input/format";
import { isShowable } from "~/lib/input/pictures";
import { Button, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { FieldGroup, Fields, InputField, TextAreaField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { ArticleField } from "~/ui/panel/ArticleField";
import { FormMessages } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { SwitchField } from "~/ui/Switch";
import { useSubmitting } from "~/ui/use-submitting";
import { SITE_LABELS } from "./site";
import styles from "./SiteCard.module.css";

const VERIFICATIONS = ["googleVerification", "yandexVerification"] as const;

export function readSiteForm(form: FormData) {
  const texts = textsOf(form, ["name", "logoUrl", "contactText", "wideWindows"]);
  // The box names the logo that it removes, so a new address typed beside it stays.
  if (textOf(form, "removeLogo") === texts.logoUrl) texts.logoUrl = "";
  return {
    ...texts,
    ...sentTextsOf(form, ["homeArticle", ...VERIFICATIONS]),
    homeSplash: isChecked(form, "homeSplash"),
    gameSplash: isChecked(form, "gameSplash"),
  };
}
export type SiteValues = ReturnType<typeof readSiteForm>;

const WIDE_WINDOW_CHOICES = [
  {
    value: "gate",
    label: "Telefona yönlendir",
    note: "Oyunların yerinde, siteyi telefonda açmayı söyleyen bir ekran ve QR kod görünür.",
  },
  {
    value: "column",
    label: "Siteyi göster",
    note: "Site, pencereyi dolduran geniş bir düzenle açılır. Oyunlar oynanır, reklamlar sayılır.",
  },
];

export const SITE_WORDS: FieldWords = {
  labels: SITE_LABELS,
  describe: (name, value) =>
    name === "wideWindows" ? WIDE_WINDOW_CHOICES.find((choice) => choice.value === value)?.label : undefined,
};

interface SiteCardProps {
  start: FormState<SiteValues>;
  values: SiteValues;
  outcome?: FormOutcome<SiteValues>;
  /** Whether the outcome's messages are for this card, and not for another in the same form. */
  isAnswered: boolean;
}

function LogoFields({ start, values, outcome }: SiteCardProps) {
  const [chosenFile, setChosenFile] = useState<string>();
  const warningFor = useMixedContentWarning();
  const errors = outcome?.fields;
  const shown = chosenFile ?? values.logoUrl;
  const removable = outcome?.filledIn?.logoUrl ?? start.values.logoUrl;
  return (
    <fieldset className={styles.group}>
      <legend>Logo</legend>
      <div className={styles.logo}>
        <div className={styles.preview}>
          {isShowable(shown) ? <img src={shown} alt="Sitenin logosu" /> : <LogoMark />}
        </div>
        {removable ? (
          <label className={styles.choice}>
            <input type="checkbox" name="removeLogo" value={removable} />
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
        defaultValue={start.values.logoUrl}
        error={errors?.logoUrl}
        warning={warningFor(values.logoUrl)}
        hint="Bir adres yazın ya da aşağıdan dosya seçin. İkisi de varsa dosya kullanılır."
      />
      <PictureField
        label="Logo dosyası"
        hint="Koyu zeminde okunan, yatay bir logo seçin."
        formId={start.formId}
        error={errors?.image}
        isRefused={Boolean(errors?.image)}
        storedAs={outcome?.filledIn?.logoUrl}
        chosen={chosenFile}
        onChoose={setChosenFile}
      />
    </fieldset>
  );
}

export function SiteCard(props: SiteCardProps) {
  const { start, values, outcome, isAnswered } = props;
  const [site, errors] = [start.values, outcome?.fields];
  const isBusy = useSubmitting()?.get("intent") === "site";
  return (
    <Card title="Site">
      <Fields>
        <FormMessages
          {...{ start, values }}
          outcome={isAnswered ? outcome : outcome && {}}
          words={SITE_WORDS}
        />
        <InputField
          label={SITE_LABELS.name}
          name="name"
          required
          defaultValue={site.name}
          hint="Sayfa başlıklarında, arama sonuçlarında ve ana ekrana eklenince görünür."
          error={errors?.name}
        />
        <TextAreaField
          label={SITE_LABELS.contactText}
          name="contactText"
          defaultValue={site.contactText}
          hint="İletişim sayfasında, yazdığınız gibi görünür."
          error={errors?.contactText}
        />
        <fieldset className={styles.group}>
          <legend>Splash reklamları</legend>
          <SwitchField label={SITE_LABELS.homeSplash} name="homeSplash" defaultChecked={site.homeSplash} />
          <SwitchField label={SITE_LABELS.gameSplash} name="gameSplash" defaultChecked={site.gameSplash} />
          <Note>
            Chrome ve Google Arama, telefonda tüm ekranı kaplayan reklamları cezalandırabilir: Chrome sitenin
            reklamlarını engelleyebilir, site arama sonuçlarında geriye düşebilir.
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
        <FieldGroup
          title="Arama motorları"
          isOpen={["homeArticle", ...VERIFICATIONS].some((name) => errors?.[name])}
        >
          <ArticleField
            label={SITE_LABELS.homeArticle}
            name="homeArticle"
            where="Ana sayfada, oyunların altında görünür."
            defaultValue={site.homeArticle}
            typed={values.homeArticle}
            error={errors?.homeArticle}
          />
          {VERIFICATIONS.map((name) => (
            <InputField
              key={name}
              label={SITE_LABELS[name]}
              name={name}
              autoComplete="off"
              defaultValue={site[name]}
              error={errors?.[name]}
            />
          ))}
          <Note>
            Google Search Console ve Yandex Webmaster’da "HTML etiketi" yöntemini seçip verilen etiketi
            yapıştırın.
          </Note>
        </FieldGroup>
        {/* After the other settings, because what follows a file that is far too large is not read. */}
        <LogoFields {...props} />
        <ButtonRow>
          <Button name="intent" value="site" tone="primary" busy={isBusy}>
            Kaydet
          </Button>
        </ButtonRow>
      </Fields>
    </Card>
  );
}
