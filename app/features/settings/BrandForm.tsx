import type { CSSProperties } from "react";
import { SCREENS } from "~/lib/http/screens";
import { textOf, type FormState, type ValuesOf } from "~/lib/input/form";
import { Card } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { EditForm } from "~/ui/panel/EditForm";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { DEFAULT_ACCENT, shadesOf } from "./colors";
import { SITE_LABELS } from "./site";
import { Removal, SITE_WORDS, unlessRemovedBy } from "./SiteForm";
import styles from "./SiteForm.module.css";

export const BRAND_FIELDS = {
  iconUrl: unlessRemovedBy("removeIcon"),
  // A colour field can't be empty, so Makara's own colour stands for none.
  accentColor: (form: FormData, name: string) =>
    unlessRemovedBy("removeColor")(form, name).replace(DEFAULT_ACCENT, ""),
  removeIcon: textOf,
  removeColor: textOf,
};

export function BrandForm({ state }: { state: FormState<ValuesOf<typeof BRAND_FIELDS>> }) {
  const form = useTypedForm(BRAND_FIELDS, state, SITE_WORDS, ({ values }) => ({
    ...values,
    // A removal that isn't saved yet comes back as its tick.
    iconUrl: values.iconUrl || values.removeIcon,
    accentColor: values.accentColor || values.removeColor,
  }));
  const { start, values } = form;
  const icon = form.chosenPicture ?? values.iconUrl;
  const color = /^#[\da-f]{6}$/i.test(values.accentColor) ? values.accentColor : DEFAULT_ACCENT;
  return (
    <Card title={SCREENS.brand.title} isNarrow>
      <EditForm form={form} failure="Kaydedilemedi">
        <div className={styles.sample} style={shadesOf(color) as CSSProperties} aria-hidden>
          {icon ? <img src={icon} alt="" /> : <LogoMark size={48} />}
          <strong>Bağlantı</strong>
          <span>Düğme</span>
        </div>
        <InputField
          {...form.field("accentColor")}
          type="color"
          defaultValue={start.values.accentColor || DEFAULT_ACCENT}
          hint="Düğmelerin ve bağlantıların rengi. Okunması için gerekirse sitede daha açık, panelde daha koyu bir tonu kullanılır."
        />
        <Removal
          name="removeColor"
          value={start.values.accentColor}
          defaultChecked={start.values.removeColor !== ""}
          label="Makara’nın renklerine dön"
        />
        <input type="hidden" name="iconUrl" defaultValue={start.values.iconUrl} />
        <Removal
          name="removeIcon"
          value={start.values.iconUrl}
          defaultChecked={start.values.removeIcon !== ""}
          label="Simgeyi kaldır"
        />
        <PictureField
          form={form}
          label={SITE_LABELS.iconUrl}
          hint="En iyisi 512×512. Sekmede, ana ekranda ve paylaşılan bağlantılarda görünür; yoksa logonuz kullanılır."
        />
      </EditForm>
    </Card>
  );
}
