// Gives any of a report's lists: searched, ranked and cut into pages.
import { sql } from "kysely";
import { db } from "~db/store";
import { OTHER } from "~/features/counts/audience";
import { LEFT_OUT_LABELS, type LeftOutReason } from "~/features/counts/count";
import { sumByName, summed } from "~/features/counts/spans.server";
import { today } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { formatDay, formatNumber } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { pageOf } from "~/lib/paging.server";
import { listReportedAds, reachOf } from "./ads.server";
import { comparedDays, speaksFor } from "./comparison";
import type { ListName, Row, ShownList } from "./lists";
import { formatMeasure, measuresOf } from "./measures";
import { RANKED_LISTS, type RankedList, type RankedName } from "./ranked-lists.server";
import {
  add,
  inSlices,
  loadEarlier,
  mergeSpellings,
  mostFrequent,
  newSum,
  sumList,
  type Sum,
} from "./ranking.server";
import { isOfSite, REPORT_LABELS, searchOf, type Report } from "./report";
import { namesOf } from "./subjects.server";

export const REST_LABEL = "Diğer";

export interface Wanted {
  size: number;
  page?: number;
  term?: string;
  isCompared?: boolean;
  /** Looks at the page's rows, and gives those to show. The others are summed with the rest. */
  choose?(rows: Row[]): Promise<Row[]>;
}

async function search(sums: Sum[], { labelOf }: RankedList, term: string) {
  const found: Sum[] = [];
  for await (const slice of inSlices(sums))
    found.push(...slice.filter(({ name }) => name !== OTHER && fold(labelOf(name)).includes(term)));
  return found;
}

/** One page of a ranking, and all of the sums that it was cut from. */
export async function rank(list: RankedList, { filter }: Report, wanted: Wanted) {
  const compared = wanted.isCompared ? comparedDays(filter, today(), list.since) : undefined;
  const stored = await sumList(list.counted, filter, compared?.now);
  const counted = list.isTerms ? await mergeSpellings(stored) : (list.adjust?.(stored) ?? stored);
  const all = wanted.term ? await search(counted, list, fold(wanted.term)) : counted;
  const named = all.filter(({ name }) => name !== OTHER);
  const { offset, page, pageCount, total } = await pageOf(named, {
    page: wanted.page ?? 1,
    size: wanted.size,
  });
  const sums = (await mostFrequent(named, offset + wanted.size)).slice(offset);
  return { sums, all, compared, paged: { page, pageCount, total } };
}

export function restOf(all: Sum[], shownNames: string[]) {
  const shown = new Set(shownNames);
  const others = all.filter(({ name }) => !shown.has(name));
  return others.length > 0 ? others.reduce(add, newSum(OTHER)) : undefined;
}

async function rankedList(name: RankedName, report: Report, wanted: Wanted) {
  const list = await RANKED_LISTS[name](report);
  const { sums, all, compared, paged } = await rank(list, report, wanted);
  const names = sums.map((sum) => sum.name);
  const earlier = compared && (await loadEarlier(list, compared.before, names, all.length));
  function comparedOf({ name, count, now }: Sum) {
    const figures = earlier && { now, before: earlier(name) };
    return figures && { ...figures, speaksForRow: speaksFor(count, figures) };
  }
  const ranked = sums.map((sum) => ({
    key: sum.name,
    label: list.labelOf(sum.name),
    figures: list.figuresOf(sum),
    size: sum.count,
    compared: comparedOf(sum),
    leadsTo: list.leadsTo?.(sum.name),
  }));
  const rows = (await wanted.choose?.(ranked)) ?? ranked;
  // The rest of a later page is only what has no name.
  const left = paged.page === 1 ? all : all.filter((sum) => sum.name === OTHER);
  const rest = restOf(
    left,
    rows.map(({ key }) => key),
  );
  return {
    headings: list.headings,
    rows,
    rest: rest && { key: OTHER, label: REST_LABEL, figures: list.figuresOf(rest) },
    paged,
    compared: compared && { now: formatRange(compared.now), before: formatRange(compared.before) },
    note: all.some((sum) => sum.name === OTHER) ? list.otherNote : undefined,
  };
}

type PlainList = Pick<ShownList, "headings" | "rows" | "note">;

function days(report: Report): PlainList {
  const measures = measuresOf(report).filter((measure) => measure !== "turnedAway");
  // The whole site's days have too many figures for a phone, and the rate is the least of them.
  const shown = isOfSite(report.filter) ? measures.filter((measure) => measure !== "clickRate") : measures;
  return {
    headings: [REPORT_LABELS.day, ...shown.map((measure) => REPORT_LABELS[measure])],
    rows: report.days.toReversed().map((counts) => ({
      key: counts.day,
      label: formatDay(counts.day),
      figures: shown.map((measure) => formatMeasure(measure, counts)),
      leadsTo: { ...searchOf(report.filter), range: "", from: counts.day, to: counts.day },
    })),
  };
}

async function reach(report: Report): Promise<PlainList> {
  const visitorsOn = await reachOf(report);
  const rows = report.days.toReversed().flatMap(({ day, impressions }) => {
    const visitors = visitorsOn.get(day);
    if (!visitors) return [];
    const figures = [visitors, Math.round((10 * impressions) / visitors) / 10].map(formatNumber);
    return { key: day, label: formatDay(day), figures, size: visitors };
  });
  const hasGaps = report.days.some(({ day, impressions }) => impressions > 0 && !visitorsOn.get(day));
  return {
    headings: [REPORT_LABELS.day, "Farklı Ziyaretçi", "Ziyaretçi Başına Gösterim"],
    rows,
    note: `Ertesi gün yine gelen yeniden sayılır; bu yüzden günler toplanamaz.${hasGaps ? " Erişimi ölçülmemiş günler listede yok." : ""}`,
  };
}

async function leftOut({ filter }: Report): Promise<PlainList> {
  const rows = await db
    .selectFrom("left_out_days")
    .select([sql<LeftOutReason>`reason`.as("reason"), sql<number>`sum(count)`.as("count")])
    .where(sql<boolean>`day between ${filter.from} and ${filter.to}`)
    .groupBy("reason")
    .orderBy("count", "desc")
    .execute();
  return {
    headings: ["Neden", "Adet"],
    rows: rows.map(({ reason, count }) => ({
      key: reason,
      label: LEFT_OUT_LABELS[reason],
      figures: [formatNumber(count)],
    })),
    note: "Bunlar rapordaki hiçbir sayıya katılmadı.",
  };
}

async function api({ filter, totals }: Report): Promise<PlainList> {
  const row = (key: string, label: string, ...figures: number[]) => ({
    key,
    label,
    figures: figures.map(formatNumber),
  });
  const ads = isOfSite(filter) ? await sumByName(summed("apiAds"), filter) : [];
  const names = namesOf(ads.length > 0 ? await listReportedAds() : []);
  const plays =
    totals.apiPlays > 0 ? ` Ayrıca ${formatNumber(totals.apiPlays)} görüntülenme bildirdiler.` : "";
  return {
    headings: [REPORT_LABELS.ad, REPORT_LABELS.impressions, REPORT_LABELS.clicks],
    rows: [
      row("total", "Toplam", totals.apiImpressions, totals.apiClicks),
      ...ads.sort((a, b) => b[1] - a[1]).map(([id, ...figures]) => row(id, names.get(id) ?? id, ...figures)),
    ],
    note: `Başka uygulamaların bildirdiği sayılar. Doğrulanamadıkları için öteki toplamlara katılmazlar.${plays}`,
  };
}

const PLAIN_LISTS = { days, reach, leftOut, api };

const isRanked = (name: ListName): name is RankedName => name in RANKED_LISTS;

export async function getList(name: ListName, report: Report, wanted: Wanted): Promise<ShownList> {
  if (isRanked(name)) return { name, ...(await rankedList(name, report, wanted)) };
  const list = await PLAIN_LISTS[name](report);
  const term = fold(wanted.term ?? "");
  const found = list.rows.filter(({ label }) => fold(label).includes(term));
  const { items, page, pageCount, total } = await pageOf(found, {
    page: wanted.page ?? 1,
    size: wanted.size,
  });
  return { name, ...list, rows: items, paged: { page, pageCount, total } };
}
