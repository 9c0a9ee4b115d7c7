import { Link } from "react-router";
import { GamesCard } from "~/features/games/admin/GamesCard";
import { LibraryScreen } from "~/features/games/admin/LibraryScreen";
import { countMatching, gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { JOB_TITLES } from "~/features/jobs/job";
import { JobLink } from "~/features/jobs/JobDialog";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { unlessRefused } from "~/lib/http/refusal";
import { pageWithin } from "~/lib/http/search-params";
import {
  GAMES_EXPORT_PATH,
  GAMES_WORKBOOK_PATH,
  LIBRARY_PATH,
  PANEL_LABELS,
  panelMeta,
  useDashboardUrl,
} from "~/ui/panel/panel";
import type { Route } from "./+types/library";
import { loadTableState, tableAction } from "./table-actions.server";
import { BulkAddButton, GameTools, sendTableAction, TableScreen } from "./table-screen";

export const meta = () => panelMeta(PANEL_LABELS.games);

export async function loader({ url: { searchParams } }: Route.LoaderArgs) {
  const query = readGamesQuery(searchParams);
  // An action can empty the last page of a filter.
  const { page } = pageWithin(await countMatching(query), LIBRARY_PAGE_SIZE, query.page);
  return {
    ...(await loadTableState(searchParams)),
    query,
    table: await gamesTable({ ...query, page }, LIBRARY_PAGE_SIZE),
    categories: await listCategories(),
  };
}

export const action = tableAction;
export const clientAction = sendTableAction;
export const shouldRevalidate = unlessRefused;

export default function Library({ loaderData: { job, ...games }, actionData }: Route.ComponentProps) {
  const tools = (
    <GameTools>
      <a href={GAMES_WORKBOOK_PATH}>Excel İndir</a>
      <a href={GAMES_EXPORT_PATH}>CSV İndir</a>
      <Link to={useDashboardUrl()("games/check")} preventScrollReset>
        {JOB_TITLES.checkLinks}
      </Link>
    </GameTools>
  );
  return (
    <TableScreen error={actionData?.error}>
      <LibraryScreen path={LIBRARY_PATH}>
        {job && <JobLink job={job} />}
        <GamesCard {...games} action={<BulkAddButton />} tools={tools} />
      </LibraryScreen>
    </TableScreen>
  );
}
