import { useSearchParams } from "react-router";
import { ArticleField, ArticlePictureField, needsOpenEditor } from "~/features/articles/ArticleField";
import { HOME_RESULT } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import { SEO_FIELDS } from "~/features/items/fields";
import { readersOf } from "~/features/items/form";
import { SCREENS } from "~/lib/http/screens";
import { isChecked, textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import type { FieldWords } from "~/lib/input/format";
import { isShowable } from "~/lib/input/pictures";
import { Card, Note } from "~/ui/Card";
import { Choice, Choices, Group } from "~/ui/Choices";
import { FieldGroup, InputField, TextAreaField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { EditForm } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedForm, type TypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import {
  CODES_ANCHOR,
  forEachSocial,
  SITE_LABELS,
  SOCIAL_NAMES,
  WIDE_WINDOW_LABELS,
  WIDE_WINDOW_NOTES,
} from "./site";
import styles from "./SiteForm.module.css";

/** The checkbox sends the value that it removes, so a new value in the same submission is kept. */
export const Removal = (box: Record<"name" | "value" | "label", string> & { defaultChecked: boolean }) =>
  box.value && <Choice type="checkbox" {...box} />;

export const unlessRemovedBy = (box: string) => (form: FormData, name: string) =>
  textOf(form, name) === textOf(form, box) ? "" : textOf(form, name);

export const SITE_FIELDS = {
  name: textOf,
  contactText: textOf,
  wideWindows: textOf,
  homeSplash: isChecked,
  gameSplash: isChecked,
  homeArticle: textOf,
  googleVerification: textOf,
  yandexVerification: textOf,
  bingVerification: textOf,
  logoUrl: unlessRemovedBy("removeLogo"),
  removeLogo: textOf,
  checksLinks: isChecked,
  ...readersOf(SEO_FIELDS),
  ...forEachSocial(() => textOf),
};
type SiteValues = ValuesOf<typeof SITE_FIELDS>;

const VERIFICATIONS = ["googleVerification", "yandexVerification", "bingVerification"] as const;

export const SITE_WORDS: FieldWords = {
  labels: {
    ...SITE_LABELS,
    // No longer a setting, but history has its changes.
    dailyCeiling: "Bir IP adresinden günde sayılan en çok gösterim",
  },
  pictures: ["logoUrl", "iconUrl"],
  describe: (name, value) =>
    name === "wideWindows" ? WIDE_WINDOW_LABELS[value as "gate" | "column"] : undefined,
};

function LogoFields({ form }: { form: TypedForm<SiteValues> }) {
  const { start, values, outcome } = form;
  const warningFor = useMixedContentWarning();
  const shown = form.chosenPicture ?? values.logoUrl;
  const removable = outcome?.filledIn?.logoUrl ?? start.values.logoUrl;
  return (
    <Group legend="Logo">
      <div className={styles.logo}>
        <div className={styles.preview}>
          {isShowable(shown) ? <img src={shown} alt="Sitenin logosu" /> : <LogoMark />}
        </div>
        {removable ? (
          <Removal
            name="removeLogo"
            value={removable}
            defaultChecked={removable === start.values.removeLogo}
            label="Logoyu kaldır"
          />
        ) : (
          <Note>Kendi logonuz yokken bu simge ve site adı görünür.</Note>
        )}
      </div>
      <InputField
        {...form.field("logoUrl")}
        inputMode="url"
        autoCapitalize="none"
        warning={warningFor(values.logoUrl)}
      />
      <PictureField label="Logo Dosyası" hint="Koyu zeminde okunan, yatay bir logo seçin." form={form} />
    </Group>
  );
}

export function SiteForm({ state }: { state: FormState<SiteValues> }) {
  const form = useTypedForm(SITE_FIELDS, state, SITE_WORDS, ({ values }) => ({
    ...values,
    // An unsaved removal is shown as the old value with its checkbox ticked.
    logoUrl: values.logoUrl || values.removeLogo,
  }));
  const { start, errors, field, flag } = form;
  const [query] = useSearchParams();
  return (
    <Card title={SCREENS.site.title} isNarrow>
      <EditForm form={form} failure="Ayarlar kaydedilemedi">
        <InputField {...field("name")} required />
        <TextAreaField {...field("contactText")} />
        {/* Chrome and Google Search may penalise full-screen ads on phones, so each splash has its own switch. */}
        <Group legend="Splash Reklamları">
          <SwitchField {...flag("homeSplash")} />
          <SwitchField {...flag("gameSplash")} />
          <Note>
            Tüm ekranı kaplayan reklamlar yüzünden Chrome sitenin reklamlarını engelleyebilir, Google siteyi
            geriye düşürebilir.
          </Note>
        </Group>
        <Choices
          legend={SITE_LABELS.wideWindows}
          name="wideWindows"
          chosen={start.values.wideWindows}
          labels={WIDE_WINDOW_LABELS}
          notes={WIDE_WINDOW_NOTES}
        />
        <FieldGroup title="Sosyal Medya" isOpen={SOCIAL_NAMES.some((name) => errors[name])}>
          <Note>Adres ya da @kullanıcı adı. Her sayfanın altında görünür.</Note>
          {SOCIAL_NAMES.map((name) => (
            <InputField key={name} {...field(name)} inputMode="url" autoCapitalize="none" />
          ))}
        </FieldGroup>
        <FieldGroup title="Adres Denetimi">
          <SwitchField {...flag("checksLinks")} />
          <Note>
            Ücretli kampanyaların resimleri sürekli denenir. İlk denetiminizden sonra tüm adresler her hafta,
            açılmadığı bildirilen oyunlar her gün denenir.
          </Note>
        </FieldGroup>
        <FieldGroup
          title="Arama Motorları"
          isOpen={
            query.has(CODES_ANCHOR) ||
            ["homeArticle", ...VERIFICATIONS].some((name) => errors[name]) ||
            needsOpenEditor(form)
          }
        >
          <ArticleField form={form} name="homeArticle" where="Ana sayfada, oyunların altında görünür." />
          <div id={CODES_ANCHOR}>
            <Note>
              Google Search Console, Yandex Webmaster ve Bing Webmaster’da "HTML etiketi" yöntemini seçip
              verilen etiketi yapıştırın.
            </Note>
          </div>
          {VERIFICATIONS.map((name) => (
            <InputField key={name} {...field(name)} />
          ))}
        </FieldGroup>
        <SeoFields form={form} usual={HOME_RESULT} path="/" />
        {/* After the other settings, because what follows a file that is far too large is not read. */}
        <LogoFields form={form} />
        <ArticlePictureField />
      </EditForm>
    </Card>
  );
}
