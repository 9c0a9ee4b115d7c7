import { useState } from "react";
import { redirect, useLocation } from "react-router";
import { readAdsQuery } from "~/features/ads/admin-table";
import { adsTable } from "~/features/ads/admin-table.server";
import { CampaignsCard } from "~/features/ads/CampaignsCard";
import { getStats } from "~/features/counts/stats.server";
import { gamesTable } from "~/features/games/admin-table.server";
import { mostReportedGames } from "~/features/games/broken.server";
import { CoverSymbols } from "~/features/games/CoverSymbols";
import { GamesCard } from "~/features/games/GamesCard";
import { ReportedGames } from "~/features/games/ReportedGames";
import { isUnderWay } from "~/features/jobs/job";
import { JobLink } from "~/features/jobs/JobDialog";
import { jobProgress } from "~/features/jobs/runner.server";
import { DialogHost } from "~/features/panel/DialogHost";
import { redirectWithNotice } from "~/features/panel/notices.server";
import { dashboardUrl, deleteGamesUrl, panelMeta } from "~/features/panel/paths";
import { SwitchOutcomeContext } from "~/features/panel/RowSwitch";
import { Toast } from "~/features/panel/Shell";
import { alertFor, idsOf, intentOf, type TableIntent } from "~/features/panel/table-actions";
import { changeRows } from "~/features/panel/table-actions.server";
import { readForm } from "~/lib/body.server";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { isChecked } from "~/lib/form";
import { formatNumber } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/search-params";
import { Alert } from "~/ui/Alert";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { ORDERS } from "~/ui/SortHeader";
import type { Route } from "./+types/dashboard";

const TITLE = "Dashboard";

export const meta = () => panelMeta(TITLE);

export async function loader({ request }: Route.LoaderArgs) {
  const params = new URL(request.url).searchParams;
  const gamesQuery = {
    term: searchTerm(params.get("q")),
    playsOrder: oneOf(ORDERS, params.get("gameSort")),
    page: pageNumber(params.get("gamePage")),
  };
  const adsQuery = readAdsQuery(params);
  const job = jobProgress();
  // A part that can't be read says so in its own place, and the others still work.
  const logged = (error: unknown) => void explain(error);
  return {
    stats: await getStats().catch(logged),
    reported: await mostReportedGames().catch(logged),
    games: { query: gamesQuery, table: await gamesTable(gamesQuery).catch(logged) },
    ads: { query: adsQuery, table: await adsTable(adsQuery).catch(logged) },
    job: job && isUnderWay(job) ? { kind: job.kind, done: job.done, total: job.total } : undefined,
  };
}

export async function action({ request, context }: Route.ActionArgs) {
  const { search } = new URL(request.url);
  let intent: TableIntent | undefined;
  try {
    const form = await readForm(request);
    intent = intentOf(form);
    if (!intent) throw new AppError("invalid", MESSAGES.badRequest);
    if (idsOf(form).length === 0) throw new AppError("invalid", "Önce bir satır seçin");
    if (intent === "delete") return redirect(deleteGamesUrl(search, idsOf(form)), 303);

    const notice = await changeRows(intent, form);
    if (notice) return redirectWithNotice(context, dashboardUrl(search), notice);
    return isChecked(form, "inPlace") ? { error: undefined } : redirect(dashboardUrl(search), 303);
  } catch (error) {
    return refusal(error, alertFor(intent));
  }
}

export const clientAction = async ({ request, serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, alertFor(intentOf(await request.clone().formData())));

export const shouldRevalidate = unlessRefused;

export default function Dashboard({ loaderData, actionData }: Route.ComponentProps) {
  const { stats, reported, games, ads, job } = loaderData;
  // A switch's error lasts until the next switch is used, or the address changes.
  const { key } = useLocation();
  const [switchError, setSwitchError] = useState<string>();
  const [shownAt, setShownAt] = useState(key);
  if (shownAt !== key) {
    setShownAt(key);
    setSwitchError(undefined);
  }
  const error = switchError ?? actionData?.error;
  const figure = (value?: number) => (value === undefined ? "–" : formatNumber(Math.round(value)));

  return (
    <>
      <CoverSymbols />
      <DialogHost>
        <Screen title={TITLE}>
          {job && <JobLink job={job} />}
          <StatCards
            stats={[
              { label: "Toplam Oyun", value: figure(stats?.totalGames) },
              { label: "Toplam Tıklama", value: figure(stats?.totalClicks) },
              { label: "Günlük Ortalama Ziyaret", value: figure(stats?.avgDailyVisits) },
            ]}
          />
          <ReportedGames games={reported ?? []} />
          <SwitchOutcomeContext value={setSwitchError}>
            <GamesCard {...games} />
            <CampaignsCard {...ads} />
          </SwitchOutcomeContext>
        </Screen>
      </DialogHost>
      {error && (
        <Toast>
          <Alert>{error}</Alert>
        </Toast>
      )}
    </>
  );
}
