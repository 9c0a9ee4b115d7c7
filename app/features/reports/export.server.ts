import { ReadableStream } from "node:stream/web";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SLOT_LABELS } from "~/features/ads/ad";
import { csvDownload, fileSpelling, toCsv, toCsvCell, toCsvLine } from "~/lib/input/csv.server";
import { startOfDay } from "~/lib/input/days";
import { daysOf } from "~/lib/input/range";
import { adCountsOfDay, listReportedAds } from "./ads.server";
import { groupsOf } from "./lists";
import { rank, REST_LABEL, restOf } from "./lists.server";
import { RANKED_LISTS, type RankedName } from "./ranked-lists.server";
import { isOfSite, nameOf, REPORT_LABELS, type Counts, type ReportFilter } from "./report";
import { checkFilter, readReport, wholeSite } from "./report.server";

const unverified = (label: string) => `${label} (doğrulanmamış)`;
const dateCell = (day: string) => new Date(startOfDay(day));
const download = (table: string, { from, to }: ReportFilter, body: string | ReadableStream) =>
  csvDownload(`rapor-${table}-${from}_${to}.csv`, body);

async function getReport(filter: ReportFilter) {
  await checkFilter(filter);
  return readReport(filter);
}

// The API's counts have columns of their own, so that the sum of a column is the figure on the screen. Programs read
// these headers, so they don't follow the panel's labels.
const AD_HEADERS = [
  "Gösterim",
  "Tıklama",
  "Tıklama oranı (%)",
  unverified("API gösterimi"),
  unverified("API tıklaması"),
];
const adCells = (impressions: number, clicks: number, apiImpressions: number, apiClicks: number) => [
  impressions,
  clicks,
  impressions ? Math.round((10_000 * clicks) / impressions) / 100 : ("" as const),
  apiImpressions,
  apiClicks,
];

const PLAYS_HEADER = "Oynanma";
const PLAY_HEADERS = [PLAYS_HEADER, unverified("API oynanması")];

async function* adLines(filter: ReportFilter) {
  // Nothing of a campaign is counted through the API.
  const shown = <Cell>(cells: Cell[]) => (filter.campaign ? cells.slice(0, -2) : cells);
  yield Buffer.from(toCsv([["Tarih", "Reklam", "Alan", ...shown(AD_HEADERS)]]));
  const named = (await listReportedAds(filter.campaign, filter.ad)).map((ad) => ({
    id: ad.id,
    name: nameOf(ad),
  }));
  named.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const ads = new Map(named.map(({ id, name }, place) => [id, { place, cell: toCsvCell(name) }]));
  const slots = new Map(
    Object.entries(SLOT_LABELS).map(([slot, label]) => [slot, toCsvCell(fileSpelling(label))]),
  );
  const placeOf = (id: string) => ads.get(id)?.place ?? 0;
  for (const day of daysOf(filter)) {
    await nextTurn();
    const date = toCsvCell(dateCell(day));
    const rows = (await adCountsOfDay(filter, day)).sort(([a], [b]) => placeOf(a) - placeOf(b));
    const lines = rows.map(([id, slot, impressions, clicks]) =>
      toCsvLine(
        [date, ads.get(id)?.cell ?? "", slots.get(slot) ?? ""],
        shown(slot === "api" ? adCells(0, 0, impressions, clicks) : adCells(impressions, clicks, 0, 0)),
      ),
    );
    if (lines.length > 0) yield Buffer.from(lines.join(""));
  }
}

/** A line for each day, ad and slot. Made a day at a time as it is downloaded, since it can be very long. */
export async function exportAds(filter: ReportFilter) {
  await checkFilter(filter);
  return download("reklamlar", filter, ReadableStream.from(adLines(filter)));
}

const VISIT_HEADERS = [REPORT_LABELS.visits, REPORT_LABELS.playRate];

function dayColumns(filter: ReportFilter): [headers: string[], cellsOf: (day: Counts) => (number | "")[]] {
  const ofAds = (day: Counts) => adCells(day.impressions, day.clicks, day.apiImpressions, day.apiClicks);
  if (filter.only?.kind === "game") return [[PLAYS_HEADER], (day) => [day.plays]];
  if (filter.only) return [VISIT_HEADERS, (day) => [day.visits, day.players]];
  if (!isOfSite(filter)) return [AD_HEADERS, ofAds];
  return [
    [REPORT_LABELS.visitors, ...PLAY_HEADERS, ...AD_HEADERS],
    (day) => [day.visitors, day.plays, day.apiPlays, ...ofAds(day)],
  ];
}

export async function exportDays(filter: ReportFilter) {
  const { days } = await getReport(filter);
  const [headers, cellsOf] = dayColumns(filter);
  const rows = days.map((counts) => [dateCell(counts.day), ...cellsOf(counts)]);
  return download("gunler", filter, toCsv([[REPORT_LABELS.day, ...headers], ...rows]));
}

/** Visitors can make up the audience's names, so its files have a limit. The rest is summed. */
const MAX_EXPORTED_NAMES = 5000;

export const EXPORTED_LISTS = {
  games: "oyunlar",
  source: "kaynaklar",
  landing: "giris-sayfalari",
  campaign: "etiketler",
  search: "aramalar",
  emptySearch: "sonucsuz-aramalar",
  missing: "bulunamayan-adresler",
  campaigns: "kampanyalar",
  slots: "alanlar",
} satisfies Record<Exclude<RankedName, "ads">, string>;

export async function exportList(name: keyof typeof EXPORTED_LISTS, filter: ReportFilter) {
  const asked = await getReport(filter);
  // A list that the narrowed report doesn't have is the whole site's.
  const isOwn = groupsOf(asked).flat().includes(name);
  const report = isOwn ? asked : await readReport(wholeSite(filter));
  const list = await RANKED_LISTS[name](report);
  const size = name === "games" ? Number.MAX_SAFE_INTEGER : MAX_EXPORTED_NAMES;
  const { sums, all } = await rank(list, report, { size });
  const rest = restOf(
    all,
    sums.map(({ name }) => name),
  );
  const headers =
    name === "games"
      ? [REPORT_LABELS.game, ...PLAY_HEADERS]
      : list.headings
          .slice(0, 3)
          .map((heading) => (heading === REPORT_LABELS.plays ? PLAYS_HEADER : heading));
  const rows = [
    ...sums.map(({ name, count, extra }) => [list.labelOf(name), count, extra]),
    ...(rest ? [[REST_LABEL, rest.count, rest.extra]] : []),
  ];
  return download(
    EXPORTED_LISTS[name],
    filter,
    toCsv([headers, ...rows.map((row) => row.slice(0, headers.length))]),
  );
}
