/** The editor's file field, and the intent that uploads it for the editor to place. Otherwise it goes to the end. */
export const ARTICLE_PICTURE = "articlePicture";

/** For a browser without scripts. */
export const PREVIEW_ARTICLE = "previewArticle";

/** A hidden field, which names the one that holds the article. */
export const ARTICLE_NAME = "articleName";
