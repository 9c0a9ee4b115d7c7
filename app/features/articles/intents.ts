/** The editor's file field, and the intent that only uploads it. Other intents append the picture to the article. */
export const ARTICLE_PICTURE = "articlePicture";

/** The intent that previews the article in a browser without scripts. */
export const PREVIEW_ARTICLE = "previewArticle";

/** A hidden field, which names the field that holds the article. */
export const ARTICLE_NAME = "articleName";
