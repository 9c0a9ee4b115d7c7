// Turns text that visitors send, such as a referrer or a search term, into the name that is stored.
import { CLICK_IDS } from "~/lib/http/tags.server";
import { fold } from "~/lib/input/fold";
import { CUT, DIRECT, OTHER, type PairList } from "./audience";

const MAX_KEPT_CHARS = 60;
const MAX_PATH_CHARS = 200;

/** Each source's hosts, Android app and usual `utm_source` values. The first match wins. */
const SOURCES = Object.entries({
  Gmail: /^(gmail|mail\.google\.com|com\.google\.android\.gm)$/,
  YouTube: /^(youtube(\.com)?|youtu\.be|com\.google\.android\.youtube)$/,
  Google: /^(google(\.com?)?(\.[a-z]{2})?|com\.google\.android\.googlequicksearchbox)$/,
  Yandex: /^(yandex(\.com)?(\.[a-z]{2})?|ya\.ru)$/,
  Bing: /^bing(\.com)?$/,
  DuckDuckGo: /^duckduckgo(\.com)?$/,
  Yahoo: /^(yahoo|(\w+\.)?search\.yahoo\.com)$/,
  Instagram: /^(ig|instagram(\.com)?|com\.instagram\.android)$/,
  Facebook: /^(fb|facebook(\.com)?|com\.facebook\.katana)$/,
  Telegram: /^(tg|telegram(\.org|\.me)?|t\.me|org\.telegram\.messenger(\.web)?)$/,
  WhatsApp: /^(whatsapp(\.com)?|wa\.me|com\.whatsapp)$/,
  X: /^(x(\.com)?|twitter(\.com)?|t\.co|com\.twitter\.android)$/,
  TikTok: /^(tiktok(\.com)?|com\.zhiliaoapp\.musically(\.go)?|com\.ss\.android\.ugc\.trill)$/,
  Reddit: /^(reddit(\.com)?|com\.reddit\.frontpage)$/,
  "Ekşi Sözlük": /^eksisozluk(\.com)?$/,
  ChatGPT: /^chatgpt(\.com)?$/,
});

const OWN_SOURCES = new Set([DIRECT, ...SOURCES.map(([name]) => name)]);

/** The sources that we name ourselves are few, so they are stored even when the day's list is full. */
export const isOwnSource = (name: string) => OWN_SOURCES.has(name);

/** Each of those also has its own list of pairs, with its own limit. All other sources share one. */
export const pairKindOf = (list: PairList, source: string) =>
  isOwnSource(source) ? `${list}:${source}` : list;

export const pairKindsOf = (list: PairList) => [
  list,
  ...[...OWN_SOURCES].map((source) => pairKindOf(list, source)),
];

const EMAIL = /@|%40/;
/** Seven digits, with whatever a phone number has between them. */
const PHONE = /\d([\s().+/-]*\d){6}/;
/** A path may hold a date or a post's number, so only ten digits count as a phone number there. */
const PHONE_IN_PATH = /\d{10}/;
const TURKISH_LETTER = /[çğıöşüÇĞİÖŞÜ]/;

/** One line in lower case, cut in length. What may hold an e-mail address isn't kept. */
export function nameOf(text: string, maxChars = MAX_KEPT_CHARS) {
  if (EMAIL.test(text)) return OTHER;
  const line = text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .toLocaleLowerCase(TURKISH_LETTER.test(text) ? "tr" : "en")
    .trim();
  const letters = [...line];
  return letters.length > maxChars ? letters.slice(0, maxChars - 1).join("") + CUT : line;
}

export const nameOfTerm = (term: string) => (PHONE.test(term) ? OTHER : nameOf(term));

export const nameOfPath = (path: string) => (PHONE_IN_PATH.test(path) ? OTHER : nameOf(path, MAX_PATH_CHARS));

/** `text` is a referring host or a link's `utm_source`. */
export function nameOfSource(text: string) {
  const name = nameOf(text.replace(/^(www|m|l|lm|web|mobile|out)\.(?=.*\.)/i, ""));
  return SOURCES.find(([, pattern]) => pattern.test(fold(name)))?.[0] ?? name;
}

/** The apps whose own browsers send no referrer. They come first, because Instagram's links have an `fbclid` too. */
const APPS = Object.entries({
  Instagram: /Instagram/,
  TikTok: /musical_ly|trill_|BytedanceWebview/,
  Facebook: /FB_IAB|FBAN\//,
});

/** For an arrival with neither a tag nor a referrer. `parameters` are the names in its address's query. */
export const guessSource = (parameters: string[], userAgent: string) =>
  APPS.find(([, pattern]) => pattern.test(userAgent))?.[0] ??
  Object.entries(CLICK_IDS).find(([id]) => parameters.includes(id))?.[1] ??
  DIRECT;
