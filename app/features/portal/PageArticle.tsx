import { Article } from "~/features/articles/Article";

/** An article in a loader's data. In a page that came as a document, `html` is only in the element with this `id`. */
export interface SentArticle {
  id: string;
  html?: string;
}

/** Kept in the data, so that the article can be drawn again after Back. */
const htmlOf = (article: SentArticle) => (article.html ??= document.getElementById(article.id)?.innerHTML);

export const PageArticle = ({ article }: { article?: SentArticle }) =>
  article && <Article id={article.id} html={htmlOf(article)} />;
