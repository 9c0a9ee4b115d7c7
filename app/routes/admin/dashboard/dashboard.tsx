import { requireRole } from "~/features/admins/admins.server";
import { AdsCard } from "~/features/ads/admin/AdsCard";
import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { hasAiService } from "~/features/ai/service.server";
import { listAttention, setSnoozed } from "~/features/attention/attention.server";
import { AttentionCard, SNOOZE_INTENT } from "~/features/attention/AttentionCard";
import { hasBackupArrived } from "~/features/backups/bucket/progress.server";
import { getStats } from "~/features/counts/stats.server";
import { gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { listNewInCatalogue, markCatalogueSeen } from "~/features/games/new-in-catalogue.server";
import { startAddingNewGames } from "~/features/jobs/bulk-add.server";
import { JobLink } from "~/features/jobs/JobDialog";
import { countUncopied } from "~/features/jobs/old-site.server";
import { LatestDays } from "~/features/reports/LatestDays";
import { getLatestFigures } from "~/features/reports/latest-days.server";
import { getLaunchList } from "~/features/settings/launch.server";
import { AVERAGE_VISITS_DAYS } from "~/lib/constants";
import { reportError } from "~/lib/runtime/faults.server";
import { isChecked, textOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { StatCards } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import { maySee, SCREENS } from "~/lib/http/screens";
import type { Route } from "./+types/dashboard";
import { LaunchList } from "./LaunchList";
import { ADD_NEW_GAMES, DISMISS_NEW_GAMES, NEW_GAMES_FAILURES, NewGames } from "./NewGames";
import { panelAction, panelOf, type Args, type Submission } from "../shell/action.server";
import { sessionContext } from "../shell/session.server";
import { changeTable, jobUnderWay } from "../games/table-actions.server";
import { GamesActions } from "../games/GamesActions";
import { GamesSection, tableFailure } from "../games/GamesSection";

const requestFactsOf = ({ request, url }: Pick<Args, "request" | "url">) => ({
  origin: url.origin,
  isHttps: url.protocol === "https:",
  isForwarded: request.headers.has("X-Forwarded-For"),
});

async function offerNewGames() {
  const titles = (await listNewInCatalogue()).map(({ title }) => title);
  return titles.length > 0 ? { titles, hasAi: await hasAiService() } : undefined;
}

export async function loader({ request, url, context }: Route.LoaderArgs) {
  const gamesQuery = readGamesQuery(url.searchParams);
  const adsQuery = readAdsQuery(url.searchParams);
  // A part that can't be read says so in its own place, and the others still work.
  const logged = (error: unknown) => void reportError(error);
  const actor = context.get(sessionContext);
  const facts = requestFactsOf({ request, url });
  const seesAds = maySee(actor.admin.role, "campaigns");
  const stats = await getStats().catch(logged);
  return {
    launch:
      actor.admin.role === "owner"
        ? await getLaunchList({
            ...facts,
            hasSecondStep: actor.hasSecondStep,
            hasBackupInBucket: await hasBackupArrived(),
          }).catch(logged)
        : undefined,
    latest: maySee(actor.admin.role, "reports") ? await getLatestFigures().catch(logged) : undefined,
    attention: await listAttention(facts, actor).catch(logged),
    newGames: await offerNewGames().catch(logged),
    totalGames: stats?.totalGames,
    avgDailyVisits: stats?.avgDailyVisits,
    games: {
      query: gamesQuery,
      table: await gamesTable(gamesQuery).catch(logged),
      uncopied: await countUncopied().catch(logged),
    },
    ads: seesAds
      ? { query: adsQuery, table: await adsTable(adsQuery).catch(logged), totalClicks: stats?.totalClicks }
      : undefined,
    job: jobUnderWay(actor),
  };
}

async function switchAd({ form, actor, toScreen }: Submission, name: "isActive" | "isSplash") {
  requireRole(actor, SCREENS.campaigns.roles);
  const toggle = name === "isActive" ? toggleActive : toggleSplash;
  await toggle(actor, textOf(form, "id"), isChecked(form, name));
  return isChecked(form, "inPlace") ? {} : toScreen();
}

async function snooze(args: Submission) {
  const { form, actor, screen, toScreen } = args;
  const concern = textOf(form, "concern");
  const isUndone = isChecked(form, "undo");
  if (!(await setSnoozed(actor, requestFactsOf(args), concern, !isUndone)) || isUndone) return toScreen();
  const undo = { action: screen.url(), fields: { intent: SNOOZE_INTENT, concern, undo: "1" } };
  return toScreen({ text: "Uyarı bir hafta ertelendi", undo });
}

async function addNewGames(args: Submission) {
  await startAddingNewGames(args.actor);
  return panelOf(args, "").toDialog("job");
}

async function dismissNewGames({ toScreen }: Submission) {
  await markCatalogueSeen();
  return toScreen("Bu oyunları isterseniz sonra 'Oyun Seç' ile ekleyebilirsiniz");
}

export const action = panelAction((args) => {
  const intent = textOf(args.form, "intent");
  if (intent === "isActive" || intent === "isSplash") return switchAd(args, intent);
  if (intent === ADD_NEW_GAMES) return addNewGames(args);
  if (intent === DISMISS_NEW_GAMES) return dismissNewGames(args);
  return intent === SNOOZE_INTENT ? snooze(args) : changeTable(args);
});

export default function Dashboard({ loaderData }: Route.ComponentProps) {
  const { launch, totalGames, avgDailyVisits, latest, attention, newGames, games, ads, job } = loaderData;
  const figure = (value?: number) => (value === undefined ? "–" : formatNumber(Math.round(value)));
  return (
    <Screen failure={(refusal) => NEW_GAMES_FAILURES.get(refusal.intent) ?? tableFailure(refusal)}>
      {/* First, because its height is fixed and that of 'Dikkat' isn't. */}
      {latest && <LatestDays {...latest} />}
      {attention && <AttentionCard {...attention} />}
      {job && <JobLink job={job} />}
      <StatCards
        stats={[
          { label: "Toplam Oyun", value: figure(totalGames) },
          ...(ads ? [{ label: "Toplam Tıklama", value: figure(ads.totalClicks) }] : []),
          {
            label: "Günlük Ortalama Ziyaret",
            value: figure(avgDailyVisits),
            note: `Toplam görüntülenme ÷ ${AVERAGE_VISITS_DAYS}. Ziyaretçi sayısı değildir.`,
          },
        ]}
      />
      {newGames && !job && <NewGames {...newGames} />}
      {launch && <LaunchList {...launch} />}
      <GamesSection {...games} actions={<GamesActions uncopied={games.uncopied} />} />
      {ads && <AdsCard query={ads.query} table={ads.table} />}
    </Screen>
  );
}
