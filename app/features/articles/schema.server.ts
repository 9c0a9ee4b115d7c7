import { MAX_ARTICLE_CHARS } from "~/lib/constants";
import { longText } from "~/lib/input/validation.server";
import { renderArticle } from "./markdown";

/** A long link that is used over and over could make megabytes of a short text. */
export const MAX_HTML_CHARS = 400_000;

export const articleText = (label: string) =>
  longText(label, MAX_ARTICLE_CHARS).refine(
    (text) => text.length > MAX_ARTICLE_CHARS || renderArticle(text).length <= MAX_HTML_CHARS,
    `${label} sayfaya çevrilince çok büyüyor. Tablolarını ya da yinelenen uzun bağlantılarını azaltın`,
  );
