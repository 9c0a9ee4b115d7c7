import { Link } from "react-router";
import { gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { JOB_TITLES } from "~/features/jobs/job";
import { JobLink } from "~/features/jobs/JobDialog";
import { countUncopied } from "~/features/jobs/old-site.server";
import { DOWNLOADS } from "~/lib/http/screens";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { panelAction } from "../shell/action.server";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/list";
import { GamesSection, tableFailure } from "./GamesSection";
import { changeTable, jobUnderWay } from "./table-actions.server";

export async function loader({ url: { searchParams }, context }: Route.LoaderArgs) {
  const query = readGamesQuery(searchParams);
  return {
    job: jobUnderWay(context.get(sessionContext)),
    query,
    uncopied: await countUncopied(),
    table: await gamesTable(query, "games"),
    categories: await listCategories(),
  };
}

export const action = panelAction(changeTable);

export default function Library({ loaderData: { job, ...games } }: Route.ComponentProps) {
  const tools = (
    <>
      <a href={DOWNLOADS.gamesWorkbook.path}>Excel İndir</a>
      <a href={DOWNLOADS.gamesCsv.path}>CSV İndir</a>
      <Link to={useScreen().dialogUrl("check")} preventScrollReset>
        {JOB_TITLES.checkLinks}
      </Link>
    </>
  );
  return (
    <Screen failure={tableFailure}>
      {job && <JobLink job={job} />}
      <GamesSection {...games} tools={tools} />
    </Screen>
  );
}
