import { Link } from "react-router";
import { pathOf } from "~/lib/http/paths";
import styles from "./InfoPage.module.css";

interface Teaser {
  id: string;
  title: string;
  day: string;
  summary?: string;
}

export function Teasers({ pages, as: Heading }: { pages: Teaser[]; as: "h2" | "h3" }) {
  return pages.map(({ id, title, day, summary }) => (
    <Link key={id} to={pathOf("page", id)} className={styles.teaser}>
      <Heading>{title}</Heading>
      <small>{day}</small>
      <p>{summary}</p>
    </Link>
  ));
}

/** A few pages, and the way to all of them. */
export function SomePages({ title, pages }: { title: string; pages: Teaser[] }) {
  if (pages.length === 0) return null;
  return (
    <section className={styles.page}>
      <h2>{title}</h2>
      <Teasers pages={pages} as="h3" />
      <Link to={pathOf("pages")} className={styles.older}>
        Tüm Yazılar
      </Link>
    </section>
  );
}
