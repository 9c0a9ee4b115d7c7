/** The intent that previews the article in a browser without scripts. */
export const PREVIEW_ARTICLE = "previewArticle";

/** A hidden field, which names the field that holds the article. */
export const ARTICLE_NAME = "articleName";
