import type { ReactNode } from "react";
import styles from "./InfoPage.module.css";

export function InfoPage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <article className={styles.page}>
      <h1>{title}</h1>
      {children}
    </article>
  );
}

export const PreviewNote = () => (
  <p className={styles.preview}>Önizleme: ziyaretçiler bu sayfayı şu an göremez.</p>
);

/** Shows what `linkAddresses` made of a text. */
export function LinkedText({ parts }: { parts: { text: string; href?: string }[] }) {
  return parts.map(({ text, href }, index) =>
    href ? (
      <a key={index} href={href}>
        {text}
      </a>
    ) : (
      text
    ),
  );
}
