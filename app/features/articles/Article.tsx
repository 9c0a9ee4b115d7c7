import styles from "./Article.module.css";

/** Shows the HTML that `renderArticle` made of the operator's Markdown. */
export const Article = ({ html }: { html?: string }) =>
  html && <div className={styles.article} dangerouslySetInnerHTML={{ __html: html }} />;
