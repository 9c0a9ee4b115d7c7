// What can be done about a search that found nothing, or an address that has no page.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { CUT } from "~/features/counts/audience";
import { searchCatalogue } from "~/features/games/admin/picker.server";
import { searchGames } from "~/features/portal/grid/search.server";
import { findRedirect, isShownPage } from "~/features/portal/redirects.server";
import { nameTargets, targetAt } from "~/features/redirects/old-addresses.server";
import { ANY_SITE } from "~/features/redirects/spelling.server";
import type { ListName, Row } from "~/features/reports/lists";
import type { Wanted } from "~/features/reports/lists.server";

type FindRemedies = (name: string) => Promise<Partial<Row>>;

async function findTermRemedies(term: string): Promise<Partial<Row>> {
  if ((await searchGames(term)).games.length > 0) return { standing: "resolved" };
  const isInCatalogue = (await searchCatalogue(term, "notAdded")).length > 0;
  return { remedies: isInCatalogue ? ["pick", "nickname"] : ["nickname"] };
}

async function findAddressRemedies(address: string): Promise<Partial<Row>> {
  if ((await isShownPage(address)) || (await findRedirect(new URL(address, ANY_SITE))))
    return { standing: "resolved" };
  const target = targetAt(address);
  const isHidden = target && target.kind !== "category" && (await nameTargets([target])).length > 0;
  return isHidden ? { standing: "hidden" } : { remedies: ["redirect"] };
}

/** Gives up to `length` rows. Resolved ones are among them only if there are too few others. */
async function withRemedies(rows: Row[], length: number, findRemedies: FindRemedies) {
  const open: Row[] = [];
  const settled: Row[] = [];
  for (const row of rows) {
    if (open.length === length) break;
    await letOthersRun();
    if (!row.key.endsWith(CUT)) Object.assign(row, { size: 0 }, await findRemedies(row.key));
    (row.standing ? settled : open).push(row);
  }
  const shown = [...open, ...settled].slice(0, length);
  return rows.filter((row) => shown.includes(row));
}

/** For a list that has remedies: looks at `examined` rows, and shows `size` of them. */
export function remediesFor(list: ListName, size: number, examined = size): Wanted {
  if (list !== "emptySearch" && list !== "missing") return { size };
  return {
    size: examined,
    choose: (rows) => withRemedies(rows, size, list === "missing" ? findAddressRemedies : findTermRemedies),
  };
}
