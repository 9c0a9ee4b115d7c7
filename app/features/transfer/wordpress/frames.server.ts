// Finds the provider's codes and the frames in a post.
import { decodeHTMLAttribute } from "entities";
import { findEntryByTitle, SYMBOL_PATTERN } from "~/features/catalogue/catalogue.server";
import { launchedSymbolsIn } from "~/features/catalogue/symbols";
import { symbolsIn } from "~/features/catalogue/symbols.server";
import { MAX_ADDRESS_CHARS, MAX_NAME_CHARS } from "~/lib/constants";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { fold } from "~/lib/input/fold";
import { repairAddress } from "~/lib/input/pasted.server";
import { whyUnsafe } from "../unsafe-frames.server";
import { gameOf } from "./choose-frames.server";
import type { Clues, Frame, PostFrames } from "./frames";
import { withoutHidden } from "./hidden.server";
import { GAME_NAME, LINK_NAME, OTHER_NAME } from "./names.server";
import { isOnOldSite, VIDEO_SITE, withBlocks } from "./old-site.server";
import type { OldSite, RawPost } from "./post";
import { layersOf } from "./unwrap.server";

/** Maps, forms, social posts, sound and ads. */
const OTHER_SITE =
  /(^|\.)(google\w*|goo|doubleclick|yandex|openstreetmap|mapbox|bing|facebook|instagram|twitter|x|t|telegram|reddit|spotify|soundcloud|office|calendly|forms?|typeform|jotform|\w*formbuilder|giphy|disqus|a-ads)(\.\w+){1,2}$/;
/** A video's file, a document, the card that WordPress shows for another post, a map and a form. */
const NO_GAME_PATH = /\.(mp4|m4[av]|mov|webm|mp3|ogg|wav|pdf|zip|apk)$|\/embed\/$|\/(maps?|forms?)(\/|$)/i;

/** A block keeps its settings in a comment. Any other comment holds what was switched off. */
const COMMENT = /<!--(?!\s{0,9}wp:)[^]*?(-->|$)/g;
const FRAME_TAG = /<(?:iframe|embed)\s[^<>]*/gi;
/** A script makes a frame of these, often after a tap. */
const BOX_TAG = /<(?:div|section|figure|object)\s[^<>]*/gi;
const SHORTCODE_OR_BLOCK = /\[([\w-]{1,60})\s([^[\]]*)|<!-- wp:([\w/-]{1,60})\s([^<>]*)/g;
/** In HTML, a shortcode or JSON. */
const ATTRIBUTE = /(?<![\w-])([\w-]+)(?:\s?=\s?|":)(?:["“”″]([^"“”″]*)|'([^']*)|([^\s"'{[]+))/g;
const LINK_OR_PICTURE =
  /\bhref=["']?[^\s"'<>]*|<img\s[^<>]*|(?<![^\s"'(=])[^\s"'(=]+\.(webp|png|jpe?g|gif|avif)\b/gi;

function valuesIn(attributes: string, isWanted: (name: string) => boolean) {
  return [...attributes.matchAll(ATTRIBUTE)].flatMap(([, name = "", double, single, bare]) =>
    isWanted(name) ? decodeHTMLAttribute(double ?? single ?? bare ?? "").replace(/^"|"$/g, "") : [],
  );
}

const isForDemo = (name: string) => !LINK_NAME.test(name) && !OTHER_NAME.test(name);

/** WordPress's own "embed" shows a video or another site's post. */
const isForGame = (name: string) => GAME_NAME.test(name.replace("embed", "")) && isForDemo(name);

/** The addresses of the frames in some HTML, and of the shortcodes and blocks that stand for one. */
function addressesIn(html: string) {
  // A frame that loads late has a placeholder in `src`.
  const inTags = (html.match(FRAME_TAG) ?? []).flatMap((tag) =>
    [/^data-[\w-]*src$/i, /^src$/i]
      .flatMap((pattern) => valuesIn(tag, (name) => pattern.test(name)))
      .filter((address) => !/^(data|about):|^\s*$/.test(address))
      .slice(0, 1),
  );
  const inBoxes = (html.match(BOX_TAG) ?? []).flatMap((tag) => {
    const [box = ""] = valuesIn(tag, (name) => name === "class" || name === "id").filter(isForGame);
    return valuesIn(
      tag,
      (name) => /^data(-[\w-]+)?$/.test(name) && isForGame(/^data(-src|-url)?$/.test(name) ? box : name),
    );
  });
  const inCodes = [...html.matchAll(SHORTCODE_OR_BLOCK)].flatMap((match) => {
    const name = match[1] ?? match[3] ?? "";
    // An address without a name is the first attribute.
    const attributes = (match[2] ?? match[4] ?? "").replace(/^(?=["']?https?:)/, "src=");
    return isForGame(name) ? valuesIn(attributes, (key) => /(src|url)$/i.test(key) && isForDemo(key)) : [];
  });
  const found = [...inTags, ...inCodes.filter((address) => address.includes("/"))];
  return found.length > 0 ? found : inBoxes.filter((address) => /^(https?:)?\/\//.test(address));
}

function frameOf(written: string, link: string, site: OldSite): Frame | [] {
  const url = written.length <= MAX_ADDRESS_CHARS && URL.parse(written, link || undefined);
  if (!url || !url.protocol.startsWith("http") || url.href === link) return [];
  const isOther =
    VIDEO_SITE.test(url.hostname) ||
    OTHER_SITE.test(url.hostname) ||
    NO_GAME_PATH.test(url.pathname) ||
    PICTURE_NAME.test(url.pathname);
  if (isOther) return [];
  const address = /^https?:/i.test(written) ? written.trim() : url.href;
  return { address, isOnOldSite: isOnOldSite(address, site), unsafe: whyUnsafe(address, { isInPost: true }) };
}

function cluesOf({ title, html, fields, link, picture, cells }: RawPost, site: OldSite): Clues {
  /** The outermost, since an "embed this game" box repeats the frame as escaped text. */
  function framesIn(layers: string[]) {
    const found = layers.map((layer) =>
      addressesIn(layer).flatMap((address) => frameOf(address, link, site)),
    );
    return found.find((frames) => frames.some(({ unsafe }) => !unsafe)) ?? found.flat();
  }
  function framesOfField(value: string, layers = layersOf(value)) {
    const isAddress = /^\s*(https?:|\/\/|www\.)/i.test(value) && value.length <= MAX_ADDRESS_CHARS;
    if (!isAddress) return { isMarkup: true, frames: framesIn(layers) };
    // A field such as WordPress's "enclosure" goes on after its address.
    const address = repairAddress(decodeHTMLAttribute(value.trim().split("\n")[0] ?? ""), false);
    return { isMarkup: false, frames: [frameOf(address, link, site)].flat() };
  }
  // The provider's game is found by its code, and gets the provider's address.
  const others = (frames: Frame[]) => frames.filter(({ address }) => launchedSymbolsIn(address).length === 0);

  const text = layersOf(withoutHidden(withBlocks(html, site.blocks)).replace(COMMENT, " "));
  // WordPress keeps what it has embedded in fields of its own.
  const own = fields.flatMap(([name, value]) =>
    value && !name.startsWith("_oembed") ? { name, value, layers: layersOf(value) } : [],
  );
  const all = [text, ...own.map(({ layers }) => layers)].map((layers) => layers.at(-1) ?? "");
  const coded = all.filter((part) => symbolsIn(part).length > 0);
  const direct = coded.map((part) => part.replace(LINK_OR_PICTURE, ""));
  const inColumn = [fold(String(cells?.symbol ?? ""))].filter((symbol) => SYMBOL_PATTERN.test(symbol));
  const covers = [picture, String(cells?.coverUrl ?? "")];
  return {
    launched: inColumn.length > 0 ? inColumn : [...new Set(direct.flatMap(launchedSymbolsIn))],
    named: [...new Set([...direct, ...covers].flatMap(symbolsIn))],
    mentioned: [...new Set(coded.flatMap(symbolsIn))],
    titled: findEntryByTitle(title)?.symbol,
    inText: others(framesIn(text)),
    inFields: own.flatMap(({ name, value, layers }) => {
      const { isMarkup, frames } = framesOfField(value, layers);
      const field = {
        name: name.replace(/\s+/g, " ").slice(0, MAX_NAME_CHARS),
        isMarkup,
        frames: others(frames),
      };
      return field.frames.length > 0 ? field : [];
    }),
    inColumn: cells?.iframeUrl ? framesOfField(String(cells.iframeUrl)).frames[0] : undefined,
  };
}

export function framesOf(post: RawPost, site: OldSite): PostFrames {
  const clues = cluesOf(post, site);
  return { clues, ...gameOf(clues) };
}
