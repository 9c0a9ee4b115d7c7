// How an earlier site's address is written down, and which addresses can be old ones.
import { unescape } from "node:querystring";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { OLD_HOME_PARAMS, PATTERNS } from "~/lib/http/paths";
import { fold } from "~/lib/input/fold";
import { repairAddress } from "~/lib/input/pasted.server";
import { anyText, listOf } from "~/lib/input/validation.server";
import { OLD_ADDRESSES_LABEL as LABEL } from "./labels";

export const MAX_OLD_ADDRESSES = 50;
/** Tracking parameters, which don't identify a page. */
const TAG = /^(utm_.*|fbclid|gclid)$/;
/** A base for parsing a path as a URL. */
export const ANY_SITE = "https://example.com";

/** Letters stay readable. Whatever would be read as something else, the next time, is escaped. */
const readable = (text: string) =>
  text
    .normalize()
    .replaceAll("İ", "i")
    .toLowerCase()
    .replace(/[\s%?#&=|\\\p{C}]/gu, encodeURIComponent);

/**
 * The one spelling of an address: no host, no last slash, lower case, parameters sorted. Spelling it again changes
 * nothing. Two addresses are the same if their spellings fold alike.
 */
export function spell({ pathname, searchParams }: URL, isWanted = (name: string) => !TAG.test(name)) {
  const query = [...searchParams]
    .filter(([name]) => isWanted(name.toLowerCase()))
    .map((pair) => pair.map(readable).join("=").replaceAll("+", "%2B"))
    .sort()
    .join("&");
  const parts = unescape(pathname).split("/");
  const path = parts.filter((part) => !/^\.{0,2}$/.test(part)).map(readable);
  return `/${path.join("/")}${query && `?${query}`}`.replace(/[,;](?=\/|https?:)/g, encodeURIComponent);
}

const regexOf = (patterns: string[]) =>
  new RegExp(
    `^/(${patterns.map((pattern) => pattern.replaceAll(".", "\\.").replace(/:\w+/, "[^/?]+")).join("|")})(\\?|$)`,
  );

/** An earlier site may well have had these too. A redirect there applies while we have no such page. */
const SHARED_WITH_OLD_SITES = [
  PATTERNS.game,
  PATTERNS.gameBySlug,
  PATTERNS.category,
  PATTERNS.provider,
  PATTERNS.page,
  PATTERNS.advertise,
];
const ITEM_PAGE = regexOf(SHARED_WITH_OLD_SITES);
const OWN_PAGE = regexOf([
  ...Object.values(PATTERNS).filter((pattern) => !SHARED_WITH_OLD_SITES.includes(pattern)),
  "(admin|api|assets|uploads|images)(/[^?]*)?",
]);

function whyNotOld(address: string) {
  const names = [...new URL(address, ANY_SITE).searchParams.keys()];
  if (!address.startsWith("/?")) return OWN_PAGE.test(address) && "bu sitenin kendi sayfalarından biri";
  const isKnown = names.every((name) => OLD_HOME_PARAMS.includes(name));
  return (
    !isKnown &&
    `yönlendirilemez. Ana sayfada yalnızca şu parametreler olabilir: ${OLD_HOME_PARAMS.join(", ")}`
  );
}

const oldAddress = anyText(LABEL, MAX_ADDRESS_CHARS).transform((typed, { addIssue }) => {
  const url = URL.parse(repairAddress(typed, false), ANY_SITE);
  const address =
    url?.protocol.startsWith("http") && spell(url, ITEM_PAGE.test(spell(url)) ? () => false : undefined);
  const cause = address
    ? whyNotOld(address)
    : "/eski-sayfa/ gibi bir yol ya da http ile başlayan bir adres olmalı";
  if (cause) addIssue(`${LABEL}: "${typed.trim()}" ${cause}`);
  return address || "";
});

/** A comma can be part of an address, so it separates two only before the start of another. */
const SEPARATOR = /[\n|]|[,; ] *(?=https?:\/\/)|(?:[,;] *| )(?=\/)/;

export const oldAddressesUpTo = (maxCount: number) =>
  listOf(LABEL, SEPARATOR, oldAddress, maxCount).transform((list) => {
    const seen = new Set<string>();
    return list.filter((address) => !seen.has(fold(address)) && seen.add(fold(address)));
  });

/** Spells the addresses, and drops those that can't be old addresses. */
export const usableAsOld = (addresses: string[]) =>
  addresses.flatMap((typed) => oldAddress.safeParse(typed).data ?? []);
