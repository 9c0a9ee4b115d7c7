import { useContext } from "react";
import { FieldGroup, InputField, TextAreaField } from "~/ui/Field";
import { PanelContext } from "~/ui/panel/panel";
import type { PartOfForm, TypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { searchResultOf, type Seo, type UsualResult } from "./seo";
import styles from "./SeoFields.module.css";

interface SeoFieldsProps {
  form: PartOfForm<keyof Seo> & { values: { isNoIndex?: boolean } };
  /** The switch for `isNoIndex`, which the home page lacks. */
  noIndex?: ReturnType<TypedForm["flag"]>;
  usual: UsualResult;
  path: string;
}

const hintOf = (typed = "", shownChars: number) =>
  `${typed.length} karakter. Google yaklaşık ${shownChars} tanesini gösterir.`;

export function SeoFields({ form: { field, values, errors }, noIndex, usual, path }: SeoFieldsProps) {
  const { site } = useContext(PanelContext);
  const { title, seoTitle, description } = searchResultOf(usual, values);
  return (
    <FieldGroup
      title={path === "/" ? "Google’da Ana Sayfa" : "Arama Sonucundaki Görünümü"}
      summary={values.isNoIndex ? noIndex?.label : seoTitle}
      isOpen={"seoTitle" in errors || "seoDescription" in errors}
    >
      <figure className={styles.result} aria-label="Örnek arama sonucu">
        {values.isNoIndex && <em>Arama sonuçlarında çıkmaz. Ziyaretçilere açık kalır.</em>}
        <small>{[site.host, ...path.split("/").filter(Boolean)].join(" › ")}</small>
        <strong>{seoTitle || `${title} | ${site.name}`}</strong>
        <p>{description}</p>
      </figure>
      <InputField {...field("seoTitle")} hint={hintOf(values.seoTitle, 60)} />
      <TextAreaField {...field("seoDescription")} rows={2} hint={hintOf(values.seoDescription, 155)} />
      {noIndex && <SwitchField {...noIndex} effect="Google’da çıkmasın" />}
    </FieldGroup>
  );
}
