import { useState } from "react";
import { Link, redirect, useLocation } from "react-router";
import { findDraft } from "~/features/admins/drafts.server";
import { AdsCard } from "~/features/ads/admin/AdsCard";
import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { mostReportedGames } from "~/features/counts/broken-games.server";
import { getStats } from "~/features/counts/stats.server";
import { GamesCard } from "~/features/games/admin/GamesCard";
import { BlockedGames, ReportedGames } from "~/features/games/admin/ReportedGames";
import { gamesOnPlainHttp, gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { CoverSymbols } from "~/features/games/Cover";
import { GAME_MESSAGES } from "~/features/games/game";
import { isUnderWay, JOB_TITLES } from "~/features/jobs/job";
import { JobLink } from "~/features/jobs/JobDialog";
import { jobProgress } from "~/features/jobs/runner.server";
import { readForm } from "~/lib/body.server";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { isChecked, textOf } from "~/lib/form";
import { formatNumber } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/Panel";
import { DialogHost } from "~/ui/panel/DialogHost";
import { deleteGamesUrl, GAMES_EXPORT_PATH, panelMeta, useDashboardUrl } from "~/ui/panel/panel";
import { SwitchOutcomeContext } from "~/ui/panel/RowSwitch";
import { ErrorToast } from "~/ui/panel/Shell";
import type { Route } from "./+types/dashboard";
import { panelOf } from "./action.server";
import { findRowAction } from "./table-actions.server";

const TITLE = "Dashboard";

export const meta = () => panelMeta(TITLE);

export async function loader({ url }: Route.LoaderArgs) {
  const params = url.searchParams;
  const [gamesQuery, adsQuery] = [readGamesQuery(params), readAdsQuery(params)];
  const job = jobProgress();
  // The selection that was being sent when the session ended.
  const ticked = String((await findDraft(params.get("draft")))?.values?.id ?? "").split("\n");
  // A part that can't be read says so in its own place, and the others still work.
  const logged = (error: unknown) => void explain(error);
  return {
    stats: await getStats().catch(logged),
    reported: await mostReportedGames().catch(logged),
    blocked: url.protocol === "https:" ? await gamesOnPlainHttp().catch(logged) : undefined,
    games: { ticked, query: gamesQuery, table: await gamesTable(gamesQuery).catch(logged) },
    ads: { query: adsQuery, table: await adsTable(adsQuery).catch(logged) },
    job: job && isUnderWay(job) ? { ...job, log: [], at: Date.now() } : undefined,
  };
}

const ALERTS = new Map([
  ["isActive", AD_ALERTS.toggleActiveFailed],
  ["isSplash", AD_ALERTS.toggleSplashFailed],
  ["delete", GAME_MESSAGES.deleteFailed],
]);
const alertFor = (form: FormData) => ALERTS.get(textOf(form, "intent")) ?? GAME_MESSAGES.updateFailed;

export async function action(args: Route.ActionArgs) {
  const { actor, query, toDashboard } = panelOf(args);
  let alert = MESSAGES.unknown;
  try {
    const form = await readForm(args.request);
    const [intent, ids] = [textOf(form, "intent"), [...new Set(form.getAll("id").map(String))]];
    const rowAction = findRowAction(intent);
    if (!rowAction && intent !== "delete") throw new AppError("invalid", MESSAGES.badRequest);
    alert = alertFor(form);
    if (ids.length === 0) throw new AppError("invalid", "Önce bir satır seçin");
    if (!rowAction) return redirect(deleteGamesUrl(String(query), ids), 303);

    const notice = await rowAction(actor, ids, form);
    if (typeof notice === "string") return toDashboard(notice);
    return isChecked(form, "inPlace") ? { error: undefined } : toDashboard();
  } catch (error) {
    return refusal(error, alert);
  }
}

export const clientAction = async ({ request, serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, alertFor(await request.clone().formData()));

export const shouldRevalidate = unlessRefused;

export default function Dashboard({ loaderData, actionData }: Route.ComponentProps) {
  const { stats, reported, blocked, games, ads, job } = loaderData;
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
          {blocked && <BlockedGames {...blocked} />}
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
                  <a href={GAMES_EXPORT_PATH}>Dışa Aktar</a>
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
      {error && <ErrorToast>{error}</ErrorToast>}
    </>
  );
}
