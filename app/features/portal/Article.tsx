import styles from "./Article.module.css";

/** The server's HTML of the operator's Markdown. A page that came whole has it already, and gives no `html`. */
export function Article({ article }: { article?: { html?: string } }) {
  return (
    article && (
      <div
        className={styles.article}
        suppressHydrationWarning
        dangerouslySetInnerHTML={{ __html: article.html ?? "" }}
      />
    )
  );
}
