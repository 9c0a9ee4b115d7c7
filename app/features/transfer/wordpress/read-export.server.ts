// Reads WXR, the file that WordPress gives under Araçlar → Dışa Aktar.
import { Parser } from "htmlparser2";
import { pictureKeyOf } from "~/features/redirects/old-pictures.server";
import { PROVIDER_TAXONOMY } from "~/features/games/providers";
import { KB } from "~/lib/constants";
import { FILE_FAULTS } from "../file-faults";
import { MAX_IMPORT_ROWS, type GameFile } from "../transfer";
import { hostOf } from "./old-site.server";
import type { OldSite, Post, Term, WordPressFile } from "./post";
import { isWritten, readPost } from "./read-post.server";
import { readTerms, type RawTerm } from "./read-terms.server";
import { plainTextOf } from "./text.server";

/** A plugin's warning may stand before the first tag. */
export const looksLikeXml = (bytes: Buffer) =>
  /^\W*<\?xml|<rss[\s>]/.test(bytes.toString("latin1", 0, 4 * KB));

const MAX_DEPTH = 20;
const CHUNK_BYTES = 64 * KB;

interface Element {
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: Element[];
}

const all = ({ children }: Element, name: string) => children.filter((child) => child.name === name);
const textIn = (element: Element, name: string) => all(element, name)[0]?.text.trim() ?? "";

/** Passes each child of the file's channel to `take`, and keeps none. The parser knows only XML's five entities. */
function readChannel(bytes: Buffer, take: (element: Element) => void) {
  let open: Element[] | undefined;
  let isWhole = false;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name === "channel") open = [];
        else if ((open?.push({ name, attributes, text: "", children: [] }) ?? 0) > MAX_DEPTH)
          throw FILE_FAULTS.otherXml();
      },
      ontext(text) {
        const element = open?.at(-1);
        if (element) element.text += text;
      },
      onclosetag(name, isImplied) {
        if (name === "channel") {
          open = undefined;
          isWhole = !isImplied;
        }
        const element = open?.pop();
        if (element && !open?.at(-1)?.children.push(element)) take(element);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }));
  return isWhole;
}

/** A theme's own type of post has categories of its own. Tags, menus and languages are none. */
const CATEGORY_TAXONOMY = /categor|kategori|(^|[_-])(cats?|genres?|tur|tema|themes?)$/;

/** A provider is none either, even in a taxonomy such as provider_cat. */
const isCategory = (taxonomy: string) =>
  CATEGORY_TAXONOMY.test(taxonomy) && !PROVIDER_TAXONOMY.test(taxonomy);

const fieldsIn = (element: Element, name: string) =>
  all(element, name).map((field): [string, string] => [
    textIn(field, "wp:meta_key"),
    textIn(field, "wp:meta_value"),
  ]);

/** WordPress writes its own categories in one form, and those of a theme in another. */
function rawTermOf(element: Element): RawTerm | undefined {
  const own = (field: string) => textIn(element, `wp:${field}`);
  const fields = fieldsIn(element, "wp:termmeta");
  if (element.name === "wp:category")
    return {
      taxonomy: "category",
      slug: own("category_nicename"),
      id: own("term_id"),
      parent: own("category_parent"),
      name: own("cat_name"),
      html: own("category_description"),
      fields,
    };
  if (element.name === "wp:term" && own("term_taxonomy") !== "category")
    return {
      taxonomy: own("term_taxonomy"),
      slug: own("term_slug"),
      id: "",
      parent: own("term_parent"),
      name: own("term_name"),
      html: own("term_description"),
      fields,
    };
}

/** The first reading finds what posts refer to, which may come after them. */
function readSite(bytes: Buffer) {
  const site: OldSite = { home: "", hosts: new Set(), attachments: new Map(), blocks: new Map() };
  const terms: RawTerm[] = [];
  const attachments: NonNullable<WordPressFile["attachments"]> = [];
  let isExport = false;
  let items = 0;
  const isWhole = readChannel(bytes, (element) => {
    const { name, text } = element;
    const own = (field: string) => textIn(element, `wp:${field}`);
    if (name === "wp:wxr_version") isExport = true;
    if (name === "title") site.name = plainTextOf(text);
    if (name === "description") site.tagline = plainTextOf(text);
    if (name === "link" || name === "wp:base_blog_url") site.home = text.trim().replace(/\/?$/, "/");
    const term = rawTermOf(element);
    // Copied, because a part that is cut out of a text keeps the whole text in memory.
    if (term && isCategory(term.taxonomy)) terms.push(structuredClone(term));
    if (name !== "item") return;
    if (++items > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyPosts();
    if (own("post_type") === "wp_block") site.blocks.set(own("post_id"), textIn(element, "content:encoded"));
    const upload = own("attachment_url") && URL.parse(own("attachment_url"), site.home || undefined);
    if (!upload) return;
    const { id, link } = structuredClone({ id: own("post_id"), link: textIn(element, "link") });
    site.attachments.set(id, upload.href);
    attachments.push({ address: upload.href, pages: [link, `/?attachment_id=${id}`, `/?p=${id}`] });
  });
  if (!isExport) throw FILE_FAULTS.otherXml();
  if (!isWhole) throw FILE_FAULTS.cutExport();
  for (const address of [site.home, ...site.attachments.values()]) site.hosts.add(hostOf(address));
  site.hosts.delete("");
  site.uploads = new Set(attachments.map(({ address }) => pictureKeyOf(address)));
  return { site, attachments, terms: readTerms(terms, site) };
}

export function readExport(bytes: Buffer): GameFile {
  const { site, attachments, terms } = readSite(bytes);
  const posts: Post[] = [];
  readChannel(bytes, (item) => {
    const own = (name: string) => textIn(item, `wp:${name}`);
    const type = own("post_type");
    const status = own("status");
    if (item.name !== "item" || !isWritten({ type, status })) return;
    const fields = fieldsIn(item, "wp:postmeta");
    const categories = all(item, "category").flatMap(
      ({ text, attributes: { domain = "", nicename = "" } }): Term[] =>
        isCategory(domain) ? [terms.find(domain, nicename, text)] : [],
    );
    const provider = all(item, "category").find(({ attributes }) =>
      PROVIDER_TAXONOMY.test(attributes.domain ?? ""),
    );
    const raw = {
      at: posts.length + 1,
      id: own("post_id"),
      type,
      status,
      hasPassword: own("post_password") !== "",
      title: textIn(item, "title"),
      html: textIn(item, "content:encoded"),
      excerpt: textIn(item, "excerpt:encoded"),
      date: own("post_date"),
      utcDate: own("post_date_gmt"),
      provider: plainTextOf(provider?.text ?? ""),
      link: textIn(item, "link"),
      categories,
      fields,
      picture: site.attachments.get(fields.find(([name]) => name === "_thumbnail_id")?.[1] ?? "") ?? "",
    };
    posts.push(readPost(raw, site));
  });
  const wordpress = { posts, terms: terms.all(), attachments, gamesBy: "frame" } as const;
  return { unit: "post", rows: [], unknownHeaders: [], guessedHeaders: [], wordpress };
}
