import { ReadableStream } from "node:stream/web";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SLOT_LABELS } from "~/features/ads/ad";
import type { AudienceList } from "~/features/counts/audience";
import { csvDownload, toCsv, toCsvLines } from "~/lib/input/csv.server";
import { startOfDay } from "~/lib/input/days";
import { checkRange } from "~/lib/input/range";
import { adCountsOfDay } from "./ad-counts.server";
import { AUDIENCE_LABELS } from "./audience";
import { getAudienceList } from "./audience.server";
import { sumPlays } from "./game-counts.server";
import { nameOf, REPORT_LABELS, type AdCounts, type ReportFilter, type Subject } from "./report";
import { getReport, scopeOf } from "./report.server";

const unverified = (label: string) => `${label} (doğrulanmamış)`;
const dateCell = (day: string) => new Date(startOfDay(day));
const download = (table: string, { from, to }: ReportFilter, body: string | ReadableStream) =>
  csvDownload(`rapor-${table}-${from}_${to}.csv`, body);

// The API's counts have columns of their own, so that the sum of a column is the figure on the screen.
const AD_HEADERS = [
  REPORT_LABELS.impressions,
  REPORT_LABELS.clicks,
  `${REPORT_LABELS.clickRate} (%)`,
  unverified(REPORT_LABELS.apiImpressions),
  unverified(REPORT_LABELS.apiClicks),
];
const adCells = ({ impressions, clicks, apiImpressions, apiClicks }: AdCounts) => [
  impressions,
  clicks,
  impressions ? Math.round((10_000 * clicks) / impressions) / 100 : "",
  apiImpressions,
  apiClicks,
];

const PLAY_HEADERS = [REPORT_LABELS.plays, unverified(REPORT_LABELS.apiPlays)];

async function* adLines(ads: Subject[], days: string[], campaign: string) {
  // Nothing of a campaign is counted through the API.
  const shown = <Cell>(cells: Cell[]) => (campaign ? cells.slice(0, -2) : cells);
  yield Buffer.from(toCsv([[REPORT_LABELS.day, REPORT_LABELS.ad, REPORT_LABELS.slot, ...shown(AD_HEADERS)]]));
  const names = new Map(ads.map((ad) => [ad.id, nameOf(ad)]));
  for (const day of days) {
    await nextTurn();
    const rows = (await adCountsOfDay(ads, day, campaign))
      .map((row) => ({ ...row, name: names.get(row.ad_id) ?? "" }))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
      .map((row) => [dateCell(day), row.name, SLOT_LABELS[row.slot], ...shown(adCells(row))]);
    if (rows.length > 0) yield Buffer.from(toCsvLines(rows));
  }
}

/** A line for each day, ad and slot. Made a day at a time as it is downloaded, since it can be very long. */
export async function exportAds(filter: ReportFilter) {
  const { ads, days } = await scopeOf(filter);
  return download("reklamlar", filter, ReadableStream.from(adLines(ads, days, filter.campaign)));
}

export async function exportDays(filter: ReportFilter) {
  const { days, site } = await getReport(filter);
  const body = toCsv([
    [REPORT_LABELS.day, ...(site ? [REPORT_LABELS.visitors, ...PLAY_HEADERS] : []), ...AD_HEADERS],
    ...days.map((row) => [
      dateCell(row.day),
      ...(site ? [row.visitors, row.plays, row.apiPlays] : []),
      ...adCells(row),
    ]),
  ]);
  return download("gunler", filter, body);
}

export async function exportGames(filter: ReportFilter) {
  const games = await sumPlays((await scopeOf(filter)).days);
  const body = toCsv([
    [REPORT_LABELS.game, ...PLAY_HEADERS],
    ...games.map((game) => [nameOf(game), game.plays, game.apiPlays]),
  ]);
  return download("oyunlar", filter, body);
}

const MAX_EXPORTED_NAMES = 5000;

export async function exportAudience(list: AudienceList, filter: ReportFilter) {
  checkRange(filter);
  const { file, headings } = AUDIENCE_LABELS[list];
  const rows = await getAudienceList(list, filter, MAX_EXPORTED_NAMES);
  const cells = rows.map(({ label, count, players }) => [label, count, players].slice(0, headings.length));
  return download(file, filter, toCsv([headings, ...cells]));
}
