import * as z from "zod";
import { MAX_ARTICLE_CHARS, MAX_NAME_CHARS } from "~/lib/constants";
import { longText } from "~/lib/input/validation.server";
import { renderArticle } from "./markdown";
import { SEO_LABELS } from "./seo";

/** A long link that is used over and over could make megabytes of a short text. */
export const MAX_HTML_CHARS = 400_000;
export const MAX_SEO_DESCRIPTION_CHARS = 400;

export const articleText = (label: string) =>
  longText(label, MAX_ARTICLE_CHARS).refine(
    (text) => text.length > MAX_ARTICLE_CHARS || renderArticle(text).length <= MAX_HTML_CHARS,
    `${label} sayfaya çevrilince çok büyüyor. Tablolarını ya da yinelenen uzun bağlantılarını azaltın`,
  );

const oneLine = (label: string, maxChars: number) =>
  longText(label, maxChars).pipe(z.string().overwrite((text) => text.replace(/\s+/g, " ")));

export const SEO_SCHEMAS = {
  seoTitle: oneLine(SEO_LABELS.seoTitle, MAX_NAME_CHARS),
  seoDescription: oneLine(SEO_LABELS.seoDescription, MAX_SEO_DESCRIPTION_CHARS),
};
