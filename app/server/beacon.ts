// Our pages' counts. They are taken ahead of the router, which would cost ten times what storing one does.
import { withOperatorKnown } from "~/features/admins/cookie.server";
import { isPageSlot } from "~/features/ads/ad";
import { NO_PAGE, type Arrival } from "~/features/counts/audience";
import {
  countImpression,
  countPlay,
  countTally,
  countVacancy,
  countVisit,
} from "~/features/counts/counting.server";
import { nameOf, nameOfPath, nameOfSource, nameOfTerm } from "~/features/counts/names.server";
import { spell } from "~/features/games/old-addresses.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { isShownPage } from "~/features/portal/redirects.server";
import type { Caller } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { searchTerm } from "~/lib/http/search-params";

/** On a site of scripts, as in /oyun.php?id=3, the query names the page. Elsewhere it holds only tags. */
function spellPath(path: string) {
  const url = new URL(`http://localhost/${path}`);
  return spell(url, /\.(php|aspx?|jsp)$/i.test(url.pathname) ? undefined : () => false);
}

async function arrivalIn(params: URLSearchParams): Promise<Arrival | undefined> {
  const page = params.get("page");
  if (page === null) return undefined;
  const landing = spellPath(page);
  return {
    source: nameOfSource(params.get("utm_source") ?? "") || nameOfSource(params.get("from") ?? ""),
    campaign: nameOf(params.get("utm_campaign") ?? ""),
    landing: (await isShownPage(landing)) ? landing : NO_PAGE,
  };
}

export async function countBeacon(params: URLSearchParams, asker: Caller, cookies?: string) {
  const caller = await withOperatorKnown(asker, cookies);
  const [game, ad, slot] = [params.get("game"), params.get("ad"), params.get("slot")];
  if (game) return countPlay(game, caller, await arrivalIn(params));
  if (isPageSlot(slot)) return ad ? countImpression(ad, slot, caller) : countVacancy(slot, caller);
  if (params.has("visit")) return countVisit(caller, await arrivalIn(params));
  if (params.has("gate")) return countTally("gate", "", caller);

  const [term, missing] = [searchTerm(params.get("search")), params.get("missing")];
  if (nameOfTerm(term)) {
    const isFound = (await searchGames(term)).games.length > 0;
    return countTally(isFound ? "search" : "emptySearch", nameOfTerm(term), caller);
  }
  if (missing) return countTally("missing", nameOfPath(spellPath(missing)), caller);
  throw new AppError("invalid", MESSAGES.badRequest);
}
