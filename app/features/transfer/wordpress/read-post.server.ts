// A post from either kind of file, in our own terms.
import { destinationOf } from "~/features/articles/from-html";
import { summaryOf } from "~/features/articles/markdown";
import { MAX_HTML_CHARS } from "~/features/articles/schema.server";
import { SEO_FIELDS } from "~/features/items/fields";
import { MAX_ARTICLE_CHARS, MAX_NAME_CHARS, MAX_TEXT_CHARS } from "~/lib/constants";
import { isDay, startOfDay, today } from "~/lib/input/days";
import { formatDay, formatNumber } from "~/lib/input/format";
import { frameOf } from "./frames.server";
import { HIDDEN_BECAUSE, type OldSite, type Post, type RawPost } from "./post";
import { articleOf, isOnOldSite, plainTextOf, withBlocks } from "./text.server";

/** WordPress's own records, which nobody wrote as a post. */
const INTERNAL_TYPE =
  /^(attachment|revision|nav_menu_item|wp_\w+|custom_css|customize_changeset|oembed_cache|user_request)$/;
export const isWritten = ({ type, status }: Pick<RawPost, "type" | "status">) =>
  !INTERNAL_TYPE.test(type) && status !== "auto-draft" && status !== "inherit";

/** A placeholder for the site's name, where the file doesn't have it. */
export const SITE_NAME = "%sitename%";

/** Cuts a long text after a word. */
export function truncate(maxChars: number, text: string) {
  if (text.length <= maxChars) return text;
  const start = text.slice(0, maxChars - 1).replace(/\s+\S*$/, "");
  return `${start.toWellFormed()}…`;
}

/** Rank Math writes %title%, and Yoast %%title%%. One that we don't know is left out, with its separator. */
function filledIn(template: string, values: Record<string, string | undefined>) {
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

function seoOf(raw: RawPost, site: OldSite, title: string, excerpt: string, opening: string) {
  const field = (...names: string[]) =>
    raw.fields.find(([name, value]) => names.includes(name) && value)?.[1] ?? "";
  const category = raw.categories[0]?.name;
  const [keyword] = field("rank_math_focus_keyword", "_yoast_wpseo_focuskw").split(",");
  const values = {
    title,
    seo_title: title,
    sitename: site.name ?? SITE_NAME,
    sitedesc: site.tagline,
    excerpt: excerpt || truncate(160, opening),
    excerpt_only: excerpt,
    focuskw: keyword,
    keywords: keyword,
    category,
    primary_category: category,
    categories: category,
    date: formatDay(raw.date.slice(0, 10)),
    currentyear: today().slice(0, 4),
    currentmonth: new Date(today()).toLocaleDateString("tr", { month: "long", timeZone: "UTC" }),
    currentdate: formatDay(today()),
  };
  return {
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

/** As WordPress writes it, or as a Turkish spreadsheet saves it: 1.03.2024 10:00. */
function instantOf(date: string) {
  const [written = "", time = "00:00"] = date.split(/[ T]/);
  const day = written
    .replace(/^(\d\d?)\.(\d\d?)\.(\d{4})$/, "$3-$2-$1")
    .replaceAll("/", "-")
    .replace(/\b\d\b/g, "0$&");
  const instant =
    isDay(day) && startOfDay(day) + Date.parse(`1970-01-01T${time.replace(/^\d:/, "0$&").slice(0, 8)}Z`);
  return instant ? Math.min(instant, Date.now()) : undefined;
}

/** Leaves room for the featured picture at the top of a page. */
const MAX_KEPT_CHARS = MAX_ARTICLE_CHARS - 1000;
const NAMED_LOSSES = 8;

/** A text that is too long is cut, so that its post and its addresses still come in. */
function textOf({ html, link, date }: RawPost, site: OldSite) {
  const { article, pictures, lost } = articleOf(html.slice(0, MAX_HTML_CHARS), link, site);
  const kept = truncate(MAX_KEPT_CHARS, article);
  const losses = [
    (kept !== article || html.length > MAX_HTML_CHARS) &&
      `Metni çok uzun; ilk ${formatNumber(kept.length)} karakteri alınır.`,
    lost.length > 0 && `Şu kısa kodlar ve dosyalar taşınmaz: ${lost.slice(0, NAMED_LOSSES).join(", ")}.`,
    /[1-9]/.test(date) && !instantOf(date) && `Tarihi (${date.slice(0, 30)}) okunamadı; bugün sayılır.`,
  ];
  return {
    article: kept,
    pictures: pictures.filter((address) => kept.includes(address)),
    losses: losses.filter((loss) => loss !== false),
  };
}

export function readPost(raw: RawPost, site: OldSite): Post {
  const { at, type, status, link, categories, cells } = raw;
  const isTrashed = status === "trash";
  const { article, pictures, losses } = textOf(isTrashed ? { ...raw, html: "" } : raw, site);
  const title = truncate(MAX_NAME_CHARS, plainTextOf(raw.title).replace(/\s+/g, " "));
  const description = truncate(MAX_TEXT_CHARS, plainTextOf(raw.excerpt));
  const { frame, isList } = frameOf({ ...raw, title, html: withBlocks(raw.html, site.blocks) });
  const unpublished = status === "publish" ? undefined : (Reflect.get(HIDDEN_BECAUSE, status) ?? status);
  // Copied, because a part that is cut out of a text keeps the whole text in memory.
  return {
    ...structuredClone({
      at,
      type,
      title,
      categories,
      cells,
      isTrashed,
      description,
      pictures,
      frame,
      isList,
      losses,
      ...seoOf(raw, site, title, description, summaryOf(article)),
      hiddenBecause: unpublished ?? (raw.hasPassword ? HIDDEN_BECAUSE.password : undefined),
      // Until it is published, a post of any type has a link like that of a plugin's record.
      hadPage: type === "post" || type === "page" || !link.includes("?") || status in HIDDEN_BECAUSE,
      isFrontPage: link !== "" && link.replace(/\/?$/, "/") === site.home,
      addresses: addressesOf(raw, site),
      isFrameOnOldSite: isOnOldSite(frame, site),
      picture: isOnOldSite(raw.picture, site) ? destinationOf(raw.picture) : "",
      createdAt: instantOf(raw.date),
    }),
    article: Buffer.from(article),
  };
}
