// A post from either kind of file, in our own terms.
import { destinationOf } from "~/features/articles/from-html";
import { summaryOf } from "~/features/articles/markdown";
import { SEO_FIELDS } from "~/features/items/fields";
import { MAX_NAME_CHARS, MAX_TEXT_CHARS } from "~/lib/constants";
import { today } from "~/lib/input/days";
import { formatDay, truncate } from "~/lib/input/format";
import { instantOfWritten } from "../instants.server";
import { framesOf } from "./frames.server";
import { isOnOldSite } from "./old-site.server";
import { HIDDEN_BECAUSE, type OldSite, type Post, type RawPost } from "./post";
import { textOf } from "./post-text.server";
import { plainTextOf } from "./text.server";

/** WordPress's own records, which nobody wrote as a post. */
const INTERNAL_TYPE =
  /^(attachment|revision|nav_menu_item|wp_\w+|custom_css|customize_changeset|oembed_cache|user_request)$/;
export const isWritten = ({ type, status }: Pick<RawPost, "type" | "status">) =>
  !INTERNAL_TYPE.test(type) && status !== "auto-draft" && status !== "inherit";

/** A placeholder for the site's name, where the file doesn't have it. */
export const SITE_NAME = "%sitename%";

/** Rank Math writes %title%, and Yoast %%title%%. One that we don't know is left out, with its separator. */
function filledIn(template: string, getValues: () => Record<string, string | undefined>) {
  if (!template) return "";
  const values = getValues();
  const parts = plainTextOf(template)
    .split(/%%?sep%%?/)
    .map((part) =>
      part.replace(
        /%%?([a-z][a-z_-]+)(\([^()]*\))?%%?/g,
        (_, name: string) => (Object.hasOwn(values, name) && values[name]) || "",
      ),
    );
  return parts
    .map((part) => part.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join(" - ");
}

const MONTH_NAME = new Intl.DateTimeFormat("tr", { month: "long", timeZone: "UTC" });

/** A plugin has a list of words for robots, or a switch. SEOPress calls its switch "robots_index". */
const saysNoIndex = ([name, value]: [string, string]) =>
  (/robots/i.test(name) && /\bnoindex\b/.test(value)) ||
  (/no[_-]?index$|seopress_robots_index$/i.test(name) && /^(1(\.0+)?|on|yes|true)$/i.test(value));

/** Other plugins' titles and descriptions have variables of their own, so they are only named. */
const OTHER_SEARCH_TEXT = /^(?!_yoast)_?[a-z]*seo[a-z]*_(titles_|meta_?)?(title|desc|description)$/;

export function seoOf(
  raw: Pick<RawPost, "fields" | "categories" | "date">,
  site: OldSite,
  title: string,
  excerpt: string,
  article: string,
) {
  const field = (...names: string[]) =>
    raw.fields.find(([name, value]) => names.includes(name) && value)?.[1] ?? "";
  const category = raw.categories[0]?.name;
  const [keyword] = field("rank_math_focus_keyword", "_yoast_wpseo_focuskw").split(",");
  // Most posts have no template, and working these out takes as long as the rest of reading one.
  const values = () => ({
    title,
    seo_title: title,
    term: title,
    term_title: title,
    term_description: truncate(160, summaryOf(article)),
    sitename: site.name ?? SITE_NAME,
    sitedesc: site.tagline,
    excerpt: excerpt || truncate(160, summaryOf(article)),
    excerpt_only: excerpt,
    focuskw: keyword,
    keywords: keyword,
    category,
    primary_category: category,
    categories: category,
    date: formatDay(raw.date.slice(0, 10)),
    currentyear: today().slice(0, 4),
    currentmonth: MONTH_NAME.format(new Date(today())),
    currentdate: formatDay(today()),
  });
  return {
    isNoIndex: raw.fields.some(saysNoIndex),
    seoTitle: truncate(MAX_NAME_CHARS, filledIn(field("rank_math_title", "_yoast_wpseo_title"), values)),
    seoDescription: truncate(
      SEO_FIELDS.seoDescription.maxChars,
      filledIn(field("rank_math_description", "_yoast_wpseo_metadesc"), values),
    ),
  };
}

function addressesOf({ id, type, link, fields }: RawPost, { home }: OldSite) {
  const former = (field: string) =>
    fields
      .flatMap(([name, value]) => (name === field && !link.includes("?") ? value.split("|") : []))
      .filter(Boolean);
  const renamed = former("_wp_old_slug").map((slug) => link.replace(/[^/]+?(\.html)?\/?$/, `${slug}$1`));
  const redated = former("_wp_old_date").map((day) =>
    link.replace(/(?<=\/)\d{4}(\/\d\d){0,2}(?=\/)/, ({ length }) =>
      day.replaceAll("-", "/").slice(0, length),
    ),
  );
  const numbers = id
    ? ["p", ...(type === "page" ? ["page_id"] : [])].map((name) => `${home || "/"}?${name}=${id}`)
    : [];
  return [link, ...numbers, ...renamed, ...redated].filter(Boolean);
}

function createdAtOf({ date }: RawPost) {
  const instant = instantOfWritten(date);
  return instant ? Math.min(instant, Date.now()) : undefined;
}

/** A post that has a password, or whose time can't be read, stays hidden. The old site's clock may not be Istanbul's. */
function publishAtOf({ status, hasPassword, date, utcDate }: RawPost) {
  const instant =
    status === "future" && !hasPassword && (instantOfWritten(`${utcDate}Z`) || instantOfWritten(date));
  return instant ? new Date(instant).toISOString() : undefined;
}

export function readPost(raw: RawPost, site: OldSite): Post {
  const { at, type, status, link, categories, cells } = raw;
  const isTrashed = status === "trash";
  const { article, ...text } = textOf(isTrashed ? { ...raw, html: "", fields: [] } : raw, site);
  if (/[1-9]/.test(raw.date) && !createdAtOf(raw))
    text.losses.push(`Tarihi (${raw.date.slice(0, 30)}) okunamadı; bugün sayılır.`);
  const searchTexts = raw.fields.flatMap(([name, value]) =>
    value && OTHER_SEARCH_TEXT.test(name) ? name : [],
  );
  if (searchTexts.length > 0)
    text.losses.push(`Şu arama sonucu metinleri taşınmaz: ${searchTexts.join(", ")}.`);
  const title = truncate(MAX_NAME_CHARS, plainTextOf(raw.title).replace(/\s+/g, " "));
  const description = truncate(MAX_TEXT_CHARS, plainTextOf(raw.excerpt));
  const unpublished = status === "publish" ? undefined : (Reflect.get(HIDDEN_BECAUSE, status) ?? status);
  // Copied, because a part that is cut out of a text keeps the whole text in memory.
  return {
    ...structuredClone({
      at,
      type,
      title,
      cells,
      isTrashed,
      description,
      ...text,
      ...framesOf({ ...raw, title }, site),
      ...seoOf(raw, site, title, description, article),
      hiddenBecause: unpublished ?? (raw.hasPassword ? HIDDEN_BECAUSE.password : undefined),
      // Until it is published, a post of any type has a link like that of a plugin's record.
      hadPage: type === "post" || type === "page" || !link.includes("?") || status in HIDDEN_BECAUSE,
      isFrontPage: link !== "" && link.replace(/\/?$/, "/") === site.home,
      addresses: addressesOf(raw, site),
      picture: isOnOldSite(raw.picture, site) ? destinationOf(raw.picture) : "",
      createdAt: createdAtOf(raw),
      publishAt: publishAtOf(raw),
      provider: raw.provider,
    }),
    categories,
    article: Buffer.from(article),
  };
}
