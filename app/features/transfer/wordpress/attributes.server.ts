// What a shortcode would have shown, judged by its attributes. The plugin that knew is not in the file.
import { decodeHTMLStrict, escapeAttribute } from "entities";
import { findEntryBySymbol, findEntryByTitle } from "~/features/catalogue/catalogue.server";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { hostOf, VIDEO_SITE } from "./old-site.server";
import type { OldSite } from "./post";

export type Attribute = [name: string, value: string];

/** What is known to be missing while a text is put together. */
export interface Gaps {
  /** Shortcodes and blocks that stood for something that the file lacks. */
  shortcodes: Set<string>;
  blocks: Set<string>;
  /** Pictures whose address the file lacks, as in "resim 123". */
  pictures: Set<string>;
  /** Words and pictures in attributes that a plugin may have shown, as HTML. Those that the article lacks are named. */
  maybeShown: Set<string>;
  /** A game's figures in attributes, such as its RTP. */
  figures: Attribute[];
  /** The shortcodes and blocks whose content visitors didn't see. */
  hidden: Set<string>;
}

const SETTING =
  /admin|font|class|style|css|colou?r|align|size|icon|animation|tooltip|placeholder|(^|_)(alt|tag)(_|$)/;
const TITLE = /(^|_)(title|heading|headline|header|question|baslik|soru|h[1-6])$/;
const TEXT =
  /(^|_)(sub(title|head|heading)|text|label|caption|content|editor|body|desc|description|answer|quote|author|metin|aciklama|cevap|yanit)(_?\d)?$|^(number|percent|price)$/;
const FIGURE = /^(value|percentage|rating|score)$/;
/** Any other lone number is likely a width or an id. */
const GAME_FIGURE =
  /(^|_)(rtp|volatility|volatilite|oynaklik|(max|min)(imum)?_?(win|bet|kazanc|bahis)|pay_?lines|reels|multiplier|carpan|jackpot|hit_(rate|frequency)|puan|oran)i?$/;
/** Who says a quotation, or whom a card is about. */
const PERSON = /^(name|cite|position|role|company)$/;
const SWITCH = /^(on|off|yes|no|true|false|none|default|left|right|center|top|bottom|hide|show)$/i;
const PICTURE_WORD = /image|img|photo|picture|galler|logo|thumb|resim|kapak|galeri/;
export const GAME_WORD = /game|slot|oyun|demo/;
const ID_LIST =
  /(^|_)(ids?|include|images?|img|photos?|pictures?|gallery|logo|thumbnail|media|src|bg|resim|kapak|galeri)$/;

export const isPicture = (address: string) => PICTURE_NAME.test(address.replace(/[?#].*/s, ""));
export const isVideo = (address: string) => VIDEO_SITE.test(hostOf(address.replace(/^\/\//, "https://")));
export const linkTo = (address: string, words = escapeAttribute(address), rel = "") =>
  `<a href="${escapeAttribute(address)}" rel="${escapeAttribute(rel)}">${words}</a>`;

/** ACF keeps a field's key, such as "field_1", beside its value. */
const isSetting = ([name, value]: Attribute) =>
  SETTING.test(name) ||
  SWITCH.test(value) ||
  !/[\p{L}\d]/u.test(value) ||
  /^[#{[@]|^\w+:\S|^field_\w+$/.test(value) ||
  addressIn(value) !== "";

/** Whether a value is words for readers: its name says so, or it reads like a sentence. */
const isText = ([name, value]: Attribute) =>
  !isSetting([name, value]) &&
  (TITLE.test(name) || TEXT.test(name) || /^(<\w|\p{Lu}\S* \S+ \p{L})/u.test(value));

/** Also true of a lone word or figure, which is too unsure to put in an article, but is worth naming. */
export const mayBeText = ([name, value]: Attribute) =>
  isText([name, value]) ||
  (!isSetting([name, value]) &&
    (/^\p{Lu}\p{Ll}+(?![\p{L}\w])|[çğıöşü]/u.test(value) || (FIGURE.test(name) && /^[\d.,]+$/.test(value))));

export const figuresIn = (attributes: Attribute[]) =>
  attributes.filter(
    ([name, value]) => GAME_FIGURE.test(name) && /^[%x]?\d[\d.,]*[%x]?$/i.test(value) && value !== "0",
  );

export function noteMaybeShown(attributes: Attribute[], { maybeShown }: Gaps) {
  for (const attribute of attributes) {
    const address = addressIn(attribute[1]);
    if (isPicture(address)) maybeShown.add(`<img src="${escapeAttribute(address)}">`);
    else if (mayBeText(attribute)) maybeShown.add(attribute[1]);
  }
}

export const titlesIn = (attributes: Attribute[]) =>
  attributes.filter((one) => TITLE.test(one[0]) && isText(one)).map(([, title]) => `<b>${title}</b>`);

export function unescaped(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** An address may stand alone, in a style's `url()`, after its kind and a comma, or in a list such as "url:https%3A…|title:Git". */
export function addressIn(value: string) {
  const listed = /(?:^|\|)url:([^|]+)/.exec(value)?.[1];
  const address = listed
    ? unescaped(listed)
    : (/url\(["']?([^"'()]+)/.exec(value)?.[1] ?? value.replace(/^\w+,(?=http)/, ""));
  return /^(https?:\/\/|mailto:|tel:|\/)[^\s<>]+$/i.test(address) ? decodeHTMLStrict(address) : "";
}

/** The ids of the uploads that an attribute names. Where nothing says "picture", an id may be a product's or a form's. */
export function uploadIdsIn([name, value]: Attribute, owner: string, { attachments }: OldSite) {
  if (!ID_LIST.test(name) || !/^[1-9][\d, ]*(\|\w+)?$/.test(value)) return [];
  const ids = value.replace(/\|.*/, "").match(/\d+/g) ?? [];
  if (PICTURE_WORD.test(name === "id" ? owner.replace("galler", "") : owner + name)) return ids;
  return name === "id" ? [] : ids.filter((id) => attachments.has(id));
}

/** Every value in some JSON, under its key in a shortcode's spelling. */
export function attributesInJson(json: string) {
  const found: Attribute[] = [];
  try {
    JSON.parse(json, (key, value: unknown) => {
      if (typeof value === "string" || typeof value === "number" || value === true)
        found.push([key.replace(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase(), String(value).trim()]);
      return value;
    });
    return found;
  } catch {
    return [];
  }
}

function uploadsOf(name: string, attributes: Attribute[], site: OldSite, gaps: Gaps) {
  const addresses = attributes.map(([, value]) => addressIn(value)).filter(isPicture);
  // An id beside an address is that of the same picture.
  const ids = addresses.length > 0 ? [] : attributes.flatMap((one) => uploadIdsIn(one, name, site));
  for (const id of ids) {
    const address = site.attachments.get(id);
    if (address) addresses.push(address);
    else gaps.pictures.add(`resim ${id}`);
  }
  // Without ids, a gallery shows what was uploaded to its post, or what a plugin keeps for it.
  if (/galler|galeri|slider/.test(name) && addresses.length + ids.length === 0) return undefined;
  const alt = attributes.find(([key]) => /(^|_)alt(_text)?$/.test(key))?.[1] ?? "";
  return {
    isNamed: addresses.length + ids.length > 0,
    parts: [...new Set(addresses)].map((address) =>
      isPicture(address) || /\.(svg|bmp)$/i.test(address)
        ? `<img src="${escapeAttribute(address)}" alt="${alt.replaceAll('"', "&quot;")}">`
        : linkTo(address),
    ),
  };
}

/** A link's marks stand in `rel`, in the list that holds its address, or in a switch each. */
function relOf(attributes: Attribute[], linkValue: string) {
  const marks = attributes.map(([name, value]) => {
    if (/(^|_)rel$/.test(name)) return value;
    return /^(true|on|yes|1)$/i.test(value) ? /nofollow|sponsored/.exec(name.replaceAll("_", ""))?.[0] : "";
  });
  return unescaped([...marks, /\|rel:([^|]*)/.exec(linkValue)?.[1]].join(" ").trim());
}

export interface Parts {
  /** The paragraphs that stand before and after a shortcode's content. */
  before: string[];
  after?: string[];
  /** The opening tag of a link around the content. */
  opening?: string;
  /** False if one without content showed more than these, as a form or a list of posts does. */
  isWhole: boolean;
}

export const NO_PARTS: Parts = { before: [], isWhole: true };

export function partsOf(
  name: string,
  attributes: Attribute[],
  hasContent: boolean,
  site: OldSite,
  gaps: Gaps,
): Parts {
  gaps.figures.push(...figuresIn(attributes));
  // One that names a game of the catalogue becomes that game.
  const isGame = ([, value]: Attribute) =>
    findEntryBySymbol(value) ?? (GAME_WORD.test(name) && findEntryByTitle(value));
  if (!hasContent && attributes.some(isGame)) return NO_PARTS;
  const uploads = uploadsOf(name, attributes, site, gaps);
  if (!uploads && !hasContent) gaps.pictures.add("galeri resimleri");
  const pictures = uploads?.parts ?? [];
  const links = attributes.filter(([, value]) => addressIn(value) && !isPicture(addressIn(value)));
  const [linkName = "", linkValue = ""] = links[0] ?? [];
  const address = addressIn(linkValue);
  const isPlayer = /src$/.test(linkName) || /(^|[_-])i?frame|map/.test(name) || GAME_WORD.test(name);
  if (address && !hasContent && (isVideo(address) || (isPlayer && !/button|btn|link/.test(name + linkName))))
    return { before: [...pictures, `<iframe src="${escapeAttribute(address)}"></iframe>`], isWhole: true };

  // The title of a stored form or table is only its name in WordPress's panel.
  const isRecord = !hasContent && !address && attributes.some(([key, id]) => key === "id" && /\d/.test(id));
  // That of a button or a picture is a hint under the pointer.
  const isTitleShown = !isRecord && !(hasContent && /button|btn/.test(name));
  const texts = attributes.filter(([key, value]) => {
    if (key === "title" ? !isTitleShown : key === "title_text" && pictures.length > 0) return false;
    return isText([key, value]) || (hasContent && PERSON.test(key) && /^\p{Lu}/u.test(value));
  });
  noteMaybeShown(
    attributes.filter((one) => !isText(one) && !isRecord),
    gaps,
  );
  const label = texts.find(([key]) => /button|btn|link/.test(key)) ?? (hasContent ? undefined : texts.at(-1));
  const button = address ? label : undefined;
  const written = texts
    .filter((one) => one !== button)
    .map(([key, words], index) => {
      if (index === 0 && /head|title/.test(name)) return `<h2>${words}</h2>`;
      return TITLE.test(key) ? `<b>${words}</b>` : words;
    });
  const before = [...pictures, ...written];
  const link = (words?: string) => linkTo(address, words, relOf(attributes, linkValue));
  const after = links.slice(1).map(([, value]) => linkTo(addressIn(value)));
  const isWhole =
    Boolean(address || !uploads || uploads.isNamed) ||
    (texts.length > 0 && (/head|title|text|button|btn/.test(name) || texts.some(([key]) => key !== "title")));

  if (!address) return { before, isWhole };
  const listedLabel = unescaped(/\|title:([^|]+)/.exec(linkValue)?.[1] ?? "");
  if (button) after.unshift(link(button[1]));
  else if (hasContent && listedLabel && before.length > 0) after.unshift(link(listedLabel));
  else if (before.length > 0) before.push(link(before.pop()));
  else if (hasContent) return { before, after, isWhole, opening: link("").replace("</a>", "") };
  else after.unshift(link(listedLabel || undefined));
  return { before, after, isWhole };
}
