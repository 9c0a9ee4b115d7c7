import { gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { JobLink } from "~/features/jobs/JobDialog";
import { countUncopied } from "~/features/jobs/old-site.server";
import { Screen } from "~/ui/panel/Screen";
import { panelAction } from "../shell/action.server";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/list";
import { GamesActions } from "./GamesActions";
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

export default function Library({ loaderData: { job, uncopied, ...games } }: Route.ComponentProps) {
  return (
    <Screen failure={tableFailure} actions={<GamesActions uncopied={uncopied} />}>
      {job && <JobLink job={job} />}
      <GamesSection {...games} />
    </Screen>
  );
}
