// The audience's lists as 'Raporlar' shows them: each term and address with what can be done about it.
import { AUDIENCE_LISTS, OTHER, type AudienceList } from "~/features/counts/audience";
import { pickerPage } from "~/features/games/admin/picker.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { findRedirect, isShownPage } from "~/features/portal/redirects.server";
import type { Audience, AudienceRow } from "~/features/reports/audience";
import { getAudienceList } from "~/features/reports/audience.server";
import type { Range } from "~/lib/range";

const SHOWN_NAMES = 10;

async function standingOf(list: AudienceList, name: string): Promise<Partial<AudienceRow>> {
  if (list === "emptySearch") {
    if ((await searchGames(name)).games.length > 0) return { isMended: true };
    const isInCatalogue = (await pickerPage(name, "notAdded", 1)).total > 0;
    return { remedies: isInCatalogue ? ["pick", "nickname"] : ["nickname"] };
  }
  if (list !== "missing") return {};
  const isMended = (await isShownPage(name)) || (await findRedirect(new URL(`http://localhost${name}`)));
  return isMended ? { isMended: true } : { remedies: ["redirect"] };
}

export async function loadAudience(range: Range) {
  const audience = {} as Audience;
  for (const list of AUDIENCE_LISTS) {
    audience[list] = await getAudienceList(list, range, SHOWN_NAMES);
    for (const row of audience[list])
      if (row.name !== OTHER) Object.assign(row, await standingOf(list, row.name));
  }
  return audience;
}
