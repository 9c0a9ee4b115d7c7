// Our pages' counts. They are taken ahead of the router, which would cost ten times what storing one does.
import { withOperatorKnown } from "~/features/admins/cookie.server";
import { isPageSlot } from "~/features/ads/ad";
import { NO_PAGE, type Arrival } from "~/features/counts/audience";
import {
  countFailure,
  countImpression,
  countPlay,
  countTally,
  countEmptySlot,
  countVisit,
} from "~/features/counts/counting.server";
import { guessSource, nameOf, nameOfPath, nameOfSource, nameOfTerm } from "~/features/counts/names.server";
import { spell } from "~/features/redirects/spelling.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { isShownPage, namesOldPage } from "~/features/portal/redirects.server";
import type { Caller } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { OLD_HOME_PARAMS } from "~/lib/http/paths";
import { searchTerm } from "~/lib/http/search-params";

const urlOf = (path: string) => new URL(`http://localhost/${path.replace(/^\/+/, "")}`);

/** In /?p=123 and in /oyun.php?id=3 the query names the page. Elsewhere it holds only tags. */
function spellMissing(url: URL) {
  if (url.pathname === "/") return spell(url, (name) => OLD_HOME_PARAMS.includes(name));
  return spell(url, /\.(php|aspx?|jsp)$/i.test(url.pathname) ? undefined : () => false);
}

const countMissing = (url: URL, caller: Caller) =>
  countTally("missing", nameOfPath(spellMissing(url)), caller);

async function arrivalIn(params: URLSearchParams, caller: Caller): Promise<Arrival | undefined> {
  const page = params.get("page");
  if (page === null) return undefined;
  const url = urlOf(page);
  // A known /?p=123 was redirected. An unknown one shows the home page, but still counts as missing.
  if (url.pathname === "/" && namesOldPage(url)) await countMissing(url, caller);
  const names = params.get("names");
  const landing = spell(url, () => false);
  return {
    source:
      nameOfSource(params.get("utm_source") ?? "") ||
      nameOfSource(params.get("from") ?? "") ||
      (names === null ? "" : guessSource(names.split(/[?&]/), caller.userAgent)),
    campaign: nameOf(params.get("utm_campaign") ?? ""),
    landing: (await isShownPage(landing)) ? landing : NO_PAGE,
  };
}

export async function countBeacon(params: URLSearchParams, sender: Caller, cookies?: string) {
  const caller = await withOperatorKnown(sender, cookies);
  const game = params.get("game");
  const ad = params.get("ad");
  const slot = params.get("slot");
  if (game) return countPlay(game, caller, await arrivalIn(params, caller));
  if (isPageSlot(slot) && ad && params.has("failed")) return countFailure(ad, slot, caller);
  if (isPageSlot(slot)) return ad ? countImpression(ad, slot, caller) : countEmptySlot(slot, caller);
  if (params.has("visit")) return countVisit(caller, await arrivalIn(params, caller));
  if (params.has("gate")) return countTally("gate", "", caller);

  const term = searchTerm(params.get("search"));
  const missing = params.get("missing");
  if (nameOfTerm(term)) {
    const isFound = (await searchGames(term)).games.length > 0;
    return countTally(isFound ? "search" : "emptySearch", nameOfTerm(term), caller);
  }
  if (missing) return countMissing(urlOf(missing), caller);
  throw new AppError("invalid", MESSAGES.badRequest);
}
