import { useState, type CSSProperties } from "react";
import { textOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { PictureField } from "~/ui/panel/PictureField";
import { DEFAULT_ACCENT, shadesOf } from "./colors";
import { SITE_LABELS } from "./site";
import styles from "./SiteCard.module.css";

export const BRAND_TITLE = "Simge ve Renk";

/** A colour field can't be empty, so Makara's own colour stands for none. Each box names the value that it removes. */
export function readBrandForm(form: FormData) {
  const [iconUrl, color] = [textOf(form, "iconUrl"), textOf(form, "accentColor")];
  return {
    iconUrl: iconUrl === textOf(form, "removeIcon") ? "" : iconUrl,
    accentColor: [DEFAULT_ACCENT, textOf(form, "removeColor")].includes(color) ? "" : color,
  };
}
type BrandValues = ReturnType<typeof readBrandForm>;

interface BrandFieldsProps {
  start: FormState<BrandValues>;
  values: BrandValues;
  outcome?: FormOutcome<BrandValues>;
}

export function BrandFields({ start, values, outcome }: BrandFieldsProps) {
  const [chosenFile, setChosenFile] = useState<string>();
  const icon = chosenFile ?? values.iconUrl;
  const color = /^#[\da-f]{6}$/i.test(values.accentColor) ? values.accentColor : DEFAULT_ACCENT;
  const removal = (name: string, value: string, label: string) =>
    value && (
      <label className={styles.choice}>
        <input type="checkbox" name={name} value={value} />
        {label}
      </label>
    );
  return (
    <>
      <div className={styles.sample} style={shadesOf(color) as CSSProperties} aria-hidden>
        {icon ? <img src={icon} alt="" /> : <LogoMark size={48} />}
        <strong>Bağlantı</strong>
        <span>Düğme</span>
      </div>
      <InputField
        label={SITE_LABELS.accentColor}
        name="accentColor"
        type="color"
        defaultValue={start.values.accentColor || DEFAULT_ACCENT}
        error={outcome?.fields?.accentColor}
        hint="Düğmelerin ve bağlantıların rengi. Okunması için gerekirse sitede açılır, panelde koyulaşır."
      />
      {removal("removeColor", start.values.accentColor, "Makara’nın renklerine dön")}
      <input type="hidden" name="iconUrl" defaultValue={start.values.iconUrl} />
      {removal("removeIcon", start.values.iconUrl, "Simgeyi kaldır")}
      <PictureField
        label={SITE_LABELS.iconUrl}
        hint="En iyisi 512×512. Sekmede, ana ekranda ve paylaşılan bağlantılarda görünür; yoksa logonuz kullanılır."
        formId={start.formId}
        error={outcome?.fields?.image}
        isRefused={Boolean(outcome?.fields?.image)}
        storedAs={outcome?.filledIn?.iconUrl}
        chosen={chosenFile}
        onChoose={setChosenFile}
      />
    </>
  );
}
