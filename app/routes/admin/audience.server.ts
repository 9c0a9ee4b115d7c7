// The audience's lists as 'Raporlar' shows them: each term and address with what can be done about it.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { AUDIENCE_LISTS, CUT, OTHER, type AudienceList } from "~/features/counts/audience";
import { pickerPage } from "~/features/games/admin/picker.server";
import { ANY_SITE, findPageAt } from "~/features/games/old-addresses.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { findRedirect, isShownPage } from "~/features/portal/redirects.server";
import type { Audience, AudienceRow } from "~/features/reports/audience";
import { getAudienceList, withRest } from "~/features/reports/audience.server";
import type { Range } from "~/lib/range";

const SHOWN_NAMES = 10;
/** How far down a list it looks for names that are still to be mended. */
const JUDGED_NAMES = 200;

async function judgeTerm(term: string): Promise<Partial<AudienceRow>> {
  if ((await searchGames(term)).games.length > 0) return { standing: "mended" };
  const isInCatalogue = (await pickerPage(term, "notAdded", 1)).total > 0;
  return { remedies: isInCatalogue ? ["pick", "nickname"] : ["nickname"] };
}

async function judgeAddress(address: string): Promise<Partial<AudienceRow>> {
  if ((await isShownPage(address)) || (await findRedirect(new URL(address, ANY_SITE))))
    return { standing: "mended" };
  return (await findPageAt(address))?.kind === "game" ? { standing: "hidden" } : { remedies: ["redirect"] };
}

/** Those with nothing left to do make way for those further down. */
async function withRemedies(rows: AudienceRow[], judge: typeof judgeTerm) {
  const [open, settled]: [AudienceRow[], AudienceRow[]] = [[], []];
  for (const row of rows) {
    if (open.length === SHOWN_NAMES) break;
    await letOthersRun();
    if (row.name === OTHER) continue;
    if (!row.name.endsWith(CUT)) Object.assign(row, await judge(row.name));
    (row.standing ? settled : open).push(row);
  }
  const shown = [...open, ...settled].slice(0, SHOWN_NAMES);
  return withRest(rows, (row) => shown.includes(row));
}

const JUDGES: Partial<Record<AudienceList, typeof judgeTerm>> = {
  emptySearch: judgeTerm,
  missing: judgeAddress,
};

export async function loadAudience(range: Range) {
  const audience = {} as Audience;
  for (const list of AUDIENCE_LISTS) {
    const judge = JUDGES[list];
    const rows = await getAudienceList(list, range, judge ? JUDGED_NAMES : SHOWN_NAMES);
    audience[list] = judge ? await withRemedies(rows, judge) : rows;
  }
  return audience;
}
