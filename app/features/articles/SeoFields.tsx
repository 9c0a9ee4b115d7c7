import { useContext } from "react";
import { FieldGroup, InputField, TextAreaField } from "~/ui/Field";
import { PanelContext } from "~/ui/panel/panel";
import type { PartOfForm } from "~/ui/panel/use-typed-form";
import { searchResultOf, type Seo, type UsualResult } from "./seo";
import styles from "./SeoFields.module.css";

interface SeoFieldsProps {
  form: PartOfForm<keyof Seo>;
  usual: UsualResult;
  path: string;
}

const hintOf = (typed = "", shownChars: number) =>
  `${typed.length} karakter. Google yaklaşık ${shownChars} tanesini gösterir. Boş kalırsa yukarıdaki kullanılır.`;

export function SeoFields({ form: { field, values, errors }, usual, path }: SeoFieldsProps) {
  const { site } = useContext(PanelContext);
  const { title, seoTitle, description } = searchResultOf(usual, values);
  return (
    <FieldGroup
      title={path === "/" ? "Google’da ana sayfa" : "Arama sonucundaki görünümü"}
      summary={seoTitle}
      isOpen={"seoTitle" in errors || "seoDescription" in errors}
    >
      <figure className={styles.result} aria-label="Örnek arama sonucu">
        <small>{[site.host, ...path.split("/").filter(Boolean)].join(" › ")}</small>
        <strong>{seoTitle || `${title} | ${site.name}`}</strong>
        <p>{description}</p>
      </figure>
      <InputField {...field("seoTitle")} hint={hintOf(values.seoTitle, 60)} />
      <TextAreaField {...field("seoDescription")} rows={2} hint={hintOf(values.seoDescription, 155)} />
    </FieldGroup>
  );
}
