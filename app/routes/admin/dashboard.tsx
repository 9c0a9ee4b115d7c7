import { useState } from "react";
import { Link, redirect, useLocation } from "react-router";
import { AdsCard } from "~/features/ads/admin/AdsCard";
import { readAdsQuery } from "~/features/ads/admin/table";
import { adsTable } from "~/features/ads/admin/table.server";
import { mostReportedGames } from "~/features/counts/broken-games.server";
import { getStats } from "~/features/counts/stats.server";
import { GamesCard } from "~/features/games/admin/GamesCard";
import { ReportedGames } from "~/features/games/admin/ReportedGames";
import { gamesTable } from "~/features/games/admin/table.server";
import { CoverSymbols } from "~/features/games/Cover";
import { isUnderWay, JOB_TITLES } from "~/features/jobs/job";
import { JobLink } from "~/features/jobs/JobDialog";
import { jobProgress } from "~/features/jobs/runner.server";
import { readForm } from "~/lib/body.server";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { isChecked } from "~/lib/form";
import { formatNumber } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { DialogHost } from "~/ui/panel/DialogHost";
import { dashboardUrl, deleteGamesUrl, panelMeta, useDashboardUrl } from "~/ui/panel/paths";
import { SwitchOutcomeContext } from "~/ui/panel/RowSwitch";
import { Toast } from "~/ui/panel/Shell";
import { ORDERS } from "~/ui/SortHeader";
import type { Route } from "./+types/dashboard";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";
import { alertFor, idsOf, intentOf, type TableIntent } from "./table-actions";
import { changeRows } from "./table-actions.server";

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

    const notice = await changeRows(context.get(sessionContext), intent, form);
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
  const dialogUrl = useDashboardUrl();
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
            <GamesCard
              {...games}
              action={
                <ButtonLink to={dialogUrl("games/bulk-add")} icon={ADMIN_ICONS.stack}>
                  {JOB_TITLES.bulkAdd}
                </ButtonLink>
              }
              tools={
                <>
                  {" "}
                  <Link to={dialogUrl("games/import")} preventScrollReset>
                    İçe Aktar
                  </Link>
                  <a href="/admin/games.csv">Dışa Aktar</a>
                  <Link to={dialogUrl("games/describe")} preventScrollReset>
                    {JOB_TITLES.describe}
                  </Link>
                </>
              }
            />
            <AdsCard {...ads} />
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
