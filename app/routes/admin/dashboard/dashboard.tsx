import { AdsCard } from "~/features/ads/admin/AdsCard";
import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { mostReportedGames } from "~/features/counts/broken-games.server";
import { getStats } from "~/features/counts/stats.server";
import { BlockedGames, ReportedGames } from "~/features/games/admin/ReportedGames";
import { gamesOnPlainHttp, gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { countUncopied } from "~/features/jobs/copy-pictures.server";
import { JobLink } from "~/features/jobs/JobDialog";
import { LatestDays } from "~/features/reports/LatestDays";
import { getLatestDays } from "~/features/reports/report.server";
import { getLaunchList } from "~/features/settings/launch.server";
import { AVERAGE_VISITS_DAYS } from "~/lib/constants";
import { explain } from "~/lib/runtime/faults.server";
import { formatNumber } from "~/lib/input/format";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import { DOWNLOADS } from "~/lib/http/screens";
import type { Route } from "./+types/dashboard";
import { LaunchList } from "./LaunchList";
import { sessionContext } from "../shell/session.server";
import { jobUnderWay, tableAction } from "../games/table-actions.server";
import { GamesSection, tableFailure } from "../games/GamesSection";

export async function loader({ request, url, context }: Route.LoaderArgs) {
  const params = url.searchParams;
  const [gamesQuery, adsQuery] = [readGamesQuery(params), readAdsQuery(params)];
  // A part that can't be read says so in its own place, and the others still work.
  const logged = (error: unknown) => void explain(error);
  const isOwner = context.get(sessionContext).admin.role === "owner";
  const asked = { origin: url.origin, isForwarded: request.headers.has("X-Forwarded-For") };
  return {
    launch: isOwner ? await getLaunchList(asked).catch(logged) : undefined,
    stats: await getStats().catch(logged),
    latest: await getLatestDays().catch(logged),
    reported: await mostReportedGames().catch(logged),
    blocked: url.protocol === "https:" ? await gamesOnPlainHttp().catch(logged) : undefined,
    games: {
      query: gamesQuery,
      table: await gamesTable(gamesQuery).catch(logged),
      uncopied: await countUncopied().catch(logged),
    },
    ads: { query: adsQuery, table: await adsTable(adsQuery).catch(logged) },
    job: jobUnderWay(),
  };
}

export const action = tableAction;

export default function Dashboard({ loaderData }: Route.ComponentProps) {
  const { launch, stats, latest, reported, blocked, games, ads, job } = loaderData;
  const figure = (value?: number) => (value === undefined ? "–" : formatNumber(Math.round(value)));
  return (
    <Screen failure={tableFailure}>
      {job && <JobLink job={job} />}
      <StatCards
        stats={[
          { label: "Toplam Oyun", value: figure(stats?.totalGames) },
          { label: "Toplam Tıklama", value: figure(stats?.totalClicks) },
          {
            label: "Günlük Ortalama Ziyaret",
            value: figure(stats?.avgDailyVisits),
            note: `Tüm zamanların oynanması ÷ ${AVERAGE_VISITS_DAYS}. Ziyaretçi sayısı değildir.`,
          },
        ]}
      />
      {latest && <LatestDays days={latest} />}
      {launch && <LaunchList {...launch} />}
      {blocked && <BlockedGames {...blocked} />}
      <ReportedGames games={reported ?? []} />
      <GamesSection {...games} tools={<a href={DOWNLOADS.gamesCsv.path}>Dışa Aktar</a>} />
      <AdsCard {...ads} />
    </Screen>
  );
}
