// The audience's lists as 'Raporlar' shows them: each term and address with what can be done about it.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { AUDIENCE_LISTS, CUT, OTHER, type AudienceList } from "~/features/counts/audience";
import { loadCatalogueSearch } from "~/features/games/admin/picker.server";
import { nameTargets, targetAt } from "~/features/redirects/old-addresses.server";
import { ANY_SITE } from "~/features/redirects/spelling.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { findRedirect, isShownPage } from "~/features/portal/redirects.server";
import type { Audience, AudienceRow } from "~/features/reports/audience";
import { getAudienceList, withRest } from "~/features/reports/audience.server";
import type { Range } from "~/lib/input/range";

const SHOWN_NAMES = 10;
/** How many names of a list are examined to find those that are still unresolved. */
const EXAMINED_NAMES = 200;

type FindRemedies = (name: string) => Promise<Partial<AudienceRow>>;

async function loadTermRemedies(): Promise<FindRemedies> {
  const searchCatalogue = await loadCatalogueSearch();
  return async (term) => {
    if ((await searchGames(term)).games.length > 0) return { standing: "resolved" };
    return { remedies: searchCatalogue(term, "notAdded").length > 0 ? ["pick", "nickname"] : ["nickname"] };
  };
}

async function findAddressRemedies(address: string): Promise<Partial<AudienceRow>> {
  if ((await isShownPage(address)) || (await findRedirect(new URL(address, ANY_SITE))))
    return { standing: "resolved" };
  const target = targetAt(address);
  const isHidden = target && target.kind !== "category" && (await nameTargets([target])).length > 0;
  return isHidden ? { standing: "hidden" } : { remedies: ["redirect"] };
}

/** Resolved names are shown only if there are too few unresolved ones to fill the list. */
async function withRemedies(rows: AudienceRow[], findRemedies: FindRemedies) {
  const open: AudienceRow[] = [];
  const settled: AudienceRow[] = [];
  for (const row of rows) {
    if (open.length === SHOWN_NAMES) break;
    await letOthersRun();
    if (row.name === OTHER) continue;
    if (!row.name.endsWith(CUT)) Object.assign(row, await findRemedies(row.name));
    (row.standing ? settled : open).push(row);
  }
  const shown = [...open, ...settled].slice(0, SHOWN_NAMES);
  return withRest(
    rows.filter((row) => shown.includes(row)),
    rows,
  );
}

export async function loadAudience(range: Range) {
  const finders: Partial<Record<AudienceList, FindRemedies>> = {
    emptySearch: await loadTermRemedies(),
    missing: findAddressRemedies,
  };
  const audience = {} as Audience;
  for (const list of AUDIENCE_LISTS) {
    const findRemedies = finders[list];
    const rows = await getAudienceList(list, range, findRemedies ? EXAMINED_NAMES : SHOWN_NAMES);
    audience[list] = findRemedies ? await withRemedies(rows, findRemedies) : rows;
  }
  return audience;
}
