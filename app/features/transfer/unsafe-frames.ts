// The addresses that no import frames. An address doesn't say what it is, so these go by the usual signs.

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

const isBettingSite = (url: URL) =>
  TRACKING_HOST.test(url.hostname) ||
  BETTING_PATH.test(url.pathname) ||
  BETTING_QUERY.test(url.search) ||
  BETTING_HOST.test(url.hostname) ||
  (LIKELY_BETTING_HOST.test(url.hostname) && !DEMO.test(url.href)) ||
  parametersOf(url).some(({ name }) => BETTING_PARAMETER.test(name));

/** The game's home button leads to its lobby. */
function hasBettingLobby(url: URL) {
  return parametersOf(url).some(({ name, value }) => {
    const lobby = LOBBY_PARAMETER.test(name) && URL.parse(value);
    if (!lobby || !lobby.host) return false;
    const isProvidersGame = /\/openGame\.do$/i.test(url.pathname);
    return isProvidersGame ? !/(^|\.)pragmaticplay\.(com|net)$/.test(lobby.hostname) : isBettingSite(lobby);
  });
}

/** Each ends a sentence that starts with the address. */
export const UNSAFE_BECAUSE = {
  betting: "bir bahis sitesinin bağlantısına benziyor",
  visit: "tek bir ziyaret için ya da süreli olarak verilmiş",
};
export type Unsafe = keyof typeof UNSAFE_BECAUSE;

export function whyUnsafe(address: string): Unsafe | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  if (isBettingSite(url) || hasBettingLobby(url)) return "betting";
  const isOfVisit =
    /\/html5Game\.do|;jsessionid=/i.test(url.pathname) ||
    parametersOf(url).some(
      ({ name, value }) => hasExpiry(value) || (VISIT_PARAMETER.test(name) && !/^demo/i.test(value)),
    );
  return isOfVisit ? "visit" : undefined;
}
