import styles from "./Article.module.css";

/** Shows the HTML that `renderArticle` made of the operator's Markdown. */
export const Article = ({ html, id }: { html?: string; id?: string }) =>
  html && <div id={id} className={styles.article} dangerouslySetInnerHTML={{ __html: html }} />;
