import styles from "./Article.module.css";

/** The server's HTML of the operator's Markdown. */
export const Article = ({ html }: { html?: string }) =>
  html && <div className={styles.article} dangerouslySetInnerHTML={{ __html: html }} />;
