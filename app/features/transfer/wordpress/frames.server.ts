// Finds the game's frame in a post.
import { decodeHTMLStrict } from "entities";
import { Parser } from "htmlparser2";
import { findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { symbolInAddress } from "~/features/catalogue/hosts";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { repairAddress } from "~/lib/input/pasted.server";
import { isOnOldSite, VIDEO_SITE, withBlocks } from "./old-site.server";
import type { PostFrames } from "./frames";
import type { OldSite, RawPost } from "./post";

/** Maps, forms, social posts, sound and ads. */
const OTHER_SITE =
  /(^|\.)(google\w*|goo|doubleclick|yandex|openstreetmap|mapbox|bing|facebook|instagram|twitter|x|t|telegram|reddit|spotify|soundcloud|office|calendly|forms?|typeform|jotform|\w*formbuilder|giphy|disqus|a-ads)(\.\w+){1,2}$/;
/** A video's file, a document, the card that WordPress shows for another post, a map, a form, and a casino's sign-up. */
const NO_GAME_PATH =
  /\.(mp4|webm|mp3|pdf)$|\/embed\/$|\/(maps?|forms?|kayit(-ol)?|register|registration|sign-?up)(\/|$)/i;

const GAME_FIELD = /iframe|embed|demo|game|oyun|slot/i;
/** A link to a casino, or to a picture, stands in a field of its own beside the demo's. */
const OTHER_FIELD = /real|gerce|aff|casino|bonus|video|image|img|thumb|logo|resim|kapak/i;

/** The addresses of the frames in some HTML, and of what would open the provider's game in one. */
function framesIn(html: string) {
  const found: string[] = [];
  const parser = new Parser({
    onopentag(tag, attributes) {
      for (const [name, value] of Object.entries(attributes).reverse()) {
        const isFrame = /^(iframe|embed)$/.test(tag) && /^(data-[\w-]*)?src$/.test(name);
        if (isFrame || (name.startsWith("data-") && symbolInAddress(value))) found.push(value);
      }
    },
  });
  // A page builder keeps its HTML inside JSON, and a plugin's shortcode stands for a frame.
  parser.end(
    html
      .replace(/\\(["/])/g, "$1")
      .replace(
        /\[\w*(?:iframe|game|slot|oyun|demo)[\w-]*\s[^[\]]{0,500}?\b(?:src|url)=([^[\]]{1,2000})\]/gi,
        "<iframe src=$1></iframe>",
      ),
  );
  return found;
}

/** The frame of the game in the title, or else the provider's first, or else the first; and whether the post is a list. */
export function framesOf({ title, html, fields, link }: RawPost, site: OldSite): PostFrames {
  const inFields = fields.flatMap(([name, value]) => {
    // WordPress keeps what it has embedded in fields of its own.
    if (name.startsWith("_oembed")) return [];
    if (/[<[]/.test(value)) return framesIn(value);
    const isForGame = symbolInAddress(value) || (GAME_FIELD.test(name) && !OTHER_FIELD.test(name));
    return isForGame && /^\s*(https?:|\/\/|www\.)/i.test(value)
      ? repairAddress(decodeHTMLStrict(value.trim()), false)
      : [];
  });
  const frames = [...framesIn(withBlocks(html, site.blocks)), ...inFields].flatMap((written) => {
    const url = URL.parse(written, link || undefined);
    if (!written.trim() || !url?.protocol.startsWith("http")) return [];
    const isOther =
      VIDEO_SITE.test(url.hostname) ||
      OTHER_SITE.test(url.hostname) ||
      NO_GAME_PATH.test(url.pathname) ||
      PICTURE_NAME.test(url.pathname);
    return isOther ? [] : /^https?:/i.test(written) ? written.trim() : url.href;
  });
  const providers = frames.filter(symbolInAddress);
  const titled = findEntryByTitle(title)?.symbol;
  const inTitle = providers.find((frame) => symbolInAddress(frame) === titled);
  const frame = inTitle ?? providers[0] ?? frames[0] ?? "";
  return {
    frame,
    isFrameOnOldSite: isOnOldSite(frame, site),
    isList: !inTitle && new Set(providers.length > 0 ? providers.map(symbolInAddress) : frames).size > 1,
  };
}
