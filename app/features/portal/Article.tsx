import styles from "./Article.module.css";

/** What the articles of a page that came whole hold, for when Back shows that page's data again. */
const shown = new WeakMap<object, string>();

/** The server's HTML of the operator's Markdown. A page that came whole has it already, and gives no `html`. */
export function Article({ article }: { article?: { html?: string } }) {
  return (
    article && (
      <div
        ref={(element) => void (element && shown.set(article, element.innerHTML))}
        className={styles.article}
        suppressHydrationWarning
        dangerouslySetInnerHTML={{ __html: article.html ?? shown.get(article) ?? "" }}
      />
    )
  );
}
