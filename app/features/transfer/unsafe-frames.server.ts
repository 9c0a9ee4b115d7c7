// The addresses that no import frames. An address doesn't say what it is, so these go by the usual signs.
import type { Unsafe } from "./unsafe-frames";

const TRACKING_HOST =
  /^(track\w*|trk|go|clicks?|record|aff\w*|partners?)\.[^.]+\.|^(bit\.ly|t\.ly|cutt\.ly|tinyurl\.com|t2m\.io|rebrand\.ly)$/;
/** Betting sites number their mirrors. */
const BETTING_HOST = /bahis|kumar|(bets?|casino)\d|\dx?bet/;
/** A provider may have such a name too. */
const LIKELY_BETTING_HOST = /casino(?!module)|(?<!isoft|alpha)bets?[.-]|(^|\.)bet(?!a[.-]|soft)/;
const BETTING_PATH =
  /^\/(go|git|out|visit|click|ref|recommends|redirect|aff\w*)(\/|\.\w+$|$)|\/(kayit(-ol)?|uye-ol|register|registration|sign-?up|deposit|cashier)(\/|$)/i;
const BETTING_PARAMETER =
  /^([abs]_?tag|bta|aff(iliate)?_?(id|code)?|a_aid|click_?id|sub_?id|(promo|bonus)_?code|(cashier|deposit)_?(url)?)$/i;
const BETTING_QUERY =
  /[?&](\w+=(register|registration|sign-?up)|\w*mode=real\w*|real_?(money|play)?=(1|true))(&|$)/i;
const DEMO = /demo|practice|=fun\b|freeplay/i;
/** A betting site's sections. Some providers keep their launcher in such a folder too. */
const BETTING_SECTION =
  /\/((live|canli|online)-?)?(casinos?|kasino|sports?(book)?|spor|bahis|betting|bonus(es|lar)?|promo(tions?|syonlar)?)(\/|$)/i;
/** These say who sent the visitor. A provider's launcher may have one too. */
const REFERRAL_PARAMETER =
  /^(tag|ref(er+(er|al))?_?(id|code)?|partner_?(id|code)?|pid|promo|invite|(campaign|offer|banner|tracker)_?(id)?)$/i;
const REDIRECTOR_PATH = /^\/([clr]|lp|link|land(ing)?|track|redir|join|invite|giris)(\/|\.\w+$|$)/i;
/** As in /x7Kq2. */
const SHORT_CODE = /^\/(?=.*[A-Z])(?=.*[a-z])(?=.*\d[a-zA-Z])[a-zA-Z\d]{4,8}\/?$/;
const HOME_PATH = /^(\/[a-z]{2}(-[a-z]{2})?)?\/?(index\.\w+)?$/i;
/** A subdomain may be a game's name. */
const NAMED_SUBDOMAIN = /^(?!www\.|m\.)[^.]+\.[^.]{4,}\./;
const GAME_PARAMETER = /game|^gid$|symbol|slot|oyun/i;
const DEMO_QUERY = /demo(?!\w*=(0|false))|(practice|fun|free_?play)=(1|true)|=(fun|free|practice)/i;
const PLAYER_PATH = /embed|iframe|launch|loader/i;
const LOBBY_PARAMETER = /^(lobby|home|exit|return)_?url$/i;
const VISIT_PARAMETER =
  /^(mgckey|sid|key-pair-id|(j|php)?sess(ion)?_?(id|key|token)?|exp(ires)?|(x-amz-)?signature|sig)$/i;

/** As in a CDN's token, or in the part of a JSON Web Token that says what it is for. */
function hasExpiry(value: string) {
  const claims = /^eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1] ?? "";
  try {
    return /\bexp(=|":)\d{9}/.test(value + atob(claims.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return false;
  }
}

const parametersOf = (url: URL) =>
  [...url.searchParams].flatMap(([name, value]) => (value ? { name: name.replace(/^amp;/, ""), value } : []));

const hasParameter = (url: URL, pattern: RegExp) => parametersOf(url).some(({ name }) => pattern.test(name));

/** A casino's own page may offer a demo too, but it isn't told by a parameter which game to open. */
const isDemoLauncher = (url: URL) =>
  url.hostname.includes("demo") ||
  (DEMO_QUERY.test(url.search) && (hasParameter(url, GAME_PARAMETER) || PLAYER_PATH.test(url.pathname)));

/** Whether it leads to a site or through a redirector, with nothing that names a game. */
function isReferral(url: URL, isInPost: boolean) {
  const { hostname, pathname, search, hash } = url;
  if (hasParameter(url, GAME_PARAMETER) || DEMO.test(url.href) || PLAYER_PATH.test(pathname)) return false;
  if (hasParameter(url, REFERRAL_PARAMETER) || REDIRECTOR_PATH.test(pathname)) return true;
  const isHome = HOME_PATH.test(pathname);
  const isBare = SHORT_CODE.test(pathname) || (search ? isHome || pathname.length < 3 : isHome && isInPost);
  return isBare && !NAMED_SUBDOMAIN.test(hostname) && !GAME_PARAMETER.test(hash);
}

const isBettingSite = (url: URL) =>
  TRACKING_HOST.test(url.hostname) ||
  BETTING_PATH.test(url.pathname) ||
  BETTING_QUERY.test(url.search) ||
  BETTING_HOST.test(url.hostname) ||
  (LIKELY_BETTING_HOST.test(url.hostname) && !DEMO.test(url.href)) ||
  (BETTING_SECTION.test(url.pathname + url.hash.replace(/^#!?/, "/")) && !isDemoLauncher(url)) ||
  hasParameter(url, BETTING_PARAMETER);

/** The game's home button leads to its lobby. */
function hasBettingLobby(url: URL) {
  return parametersOf(url).some(({ name, value }) => {
    const lobby = LOBBY_PARAMETER.test(name) && URL.parse(value);
    if (!lobby || !lobby.host) return false;
    const isProvidersGame = /\/openGame\.do$/i.test(url.pathname);
    return isProvidersGame ? !/(^|\.)pragmaticplay\.(com|net)$/.test(lobby.hostname) : isBettingSite(lobby);
  });
}

/** A plain home page is doubted only in a post. A list of games may well name a game that has its own domain. */
export function whyUnsafe(address: string, { isInPost = false } = {}): Unsafe | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  if (isBettingSite(url) || isReferral(url, isInPost) || hasBettingLobby(url)) return "betting";
  const isOfVisit =
    /\/html5Game\.do|;jsessionid=/i.test(url.pathname) ||
    parametersOf(url).some(
      ({ name, value }) => hasExpiry(value) || (VISIT_PARAMETER.test(name) && !/^demo/i.test(value)),
    );
  return isOfVisit ? "visit" : undefined;
}
