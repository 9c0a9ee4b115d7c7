// The lists that rank names by what was counted for them: where each comes from, and how its rows read.
import { sql } from "kysely";
import * as z from "zod";
import { isOneOf } from "~db/tables";
import { OTHER, PAIR_SEPARATOR, TERMS_KEPT_DAYS, type PairList } from "~/features/counts/audience";
import { pairKindOf, pairKindsOf } from "~/features/counts/names.server";
import { audienceRows, summed, type Counted } from "~/features/counts/spans.server";
import { SLOT_LABELS, type Slot } from "~/features/ads/ad";
import { serverState } from "~/features/state/state.server";
import type { SearchChanges } from "~/lib/http/search-params";
import { addDays, today } from "~/lib/input/days";
import { formatDay, formatNumber, formatRate, formatShare } from "~/lib/input/format";
import { adRows, listReportedAds, listReportedCampaigns } from "./ads.server";
import { isGamePath } from "./measures";
import type { Listed, Sum } from "./ranking.server";
import { isOfAds, REPORT_LABELS, writeNarrowing, type Narrowing, type Report } from "./report";
import { firstDayIn } from "./report.server";
import { getGameNames, labelOfSource, loadPageLabels, namesOf } from "./subjects.server";

export interface RankedList extends Listed {
  /** The last day that wasn't counted whole for it. Only later ones are compared. */
  since: string;
  /** The names' heading, and then the figures'. */
  headings: string[];
  labelOf(name: string): string;
  figuresOf(sum: Sum): string[];
  leadsTo?(name: string): SearchChanges;
  /** Changes the sums before they are ranked. */
  adjust?(sums: Sum[]): Sum[];
  /** Explains the rest, if that holds counts that have no name. */
  otherNote?: string;
}

const lastDayWithoutPairs = serverState("lastDayWithoutPairs", z.string());

const later = (a: string, b = "") => (a > b ? a : b);
const asItIs = (name: string) => name;
const labelsFrom = (names: Map<string, string>) => (id: string) => names.get(id) ?? id;
const narrowTo = (kind: Narrowing["kind"]) => (name: string) => ({ only: writeNarrowing({ kind, name }) });
const countOnly = ({ count }: Sum) => [formatNumber(count)];

/** The other halves of the pairs that have the report's source, page or game. */
function partnersOf({ kind, name }: Narrowing): Counted {
  const list: PairList = kind === "game" ? "sourceGame" : "sourceLanding";
  const cutAt = sql`instr(name, ${PAIR_SEPARATOR})`;
  const source = sql`substr(name, 1, ${cutAt} - 1)`;
  const other = sql`substr(name, ${cutAt} + 1)`;
  // A source's pairs are neighbours in the table, because the separator sorts before a space and before whatever else names have.
  const isWanted =
    kind === "source"
      ? sql`name >= ${name + PAIR_SEPARATOR} and name < ${`${name} `}`
      : sql`substr(name, -length(${PAIR_SEPARATOR + name})) = ${PAIR_SEPARATOR + name}`;
  const partner = kind === "source" ? other : source;
  const kinds = kind === "source" ? [pairKindOf(list, name)] : pairKindsOf(list);
  return {
    rows: sql`select day, ${partner} as name, count, players as extra from audience_days
      where ${isOneOf("kind", kinds)} and ${isWanted}`,
  };
}

/** What no pair accounts for goes under `OTHER`, so that the list adds up to the report's total. */
function withUnpaired({ filter, totals }: Report, sums: Sum[]) {
  const count = filter.only?.kind === "game" ? totals.plays : totals.visits;
  const rest = { name: OTHER, count, extra: totals.players, now: 0 };
  const named = sums.filter((sum) => sum.name !== OTHER && sum.count > 0);
  for (const sum of named) {
    rest.count -= sum.count;
    rest.extra -= sum.extra;
  }
  return rest.count > 0 ? [...named, rest] : named;
}

async function visitsBy(kind: "source" | "landing" | "campaign", report: Report): Promise<RankedList> {
  const { only, from } = report.filter;
  const isOfGame = only?.kind === "game";
  const hasPlayers = !isOfGame && !(only?.kind === "landing" && isGamePath(only.name));
  const shareOf = ({ name, count, extra }: Sum) =>
    kind === "landing" && isGamePath(name) ? "" : formatShare(extra, count);
  const list: RankedList = {
    counted: summed(kind),
    since: await firstDayIn("audience_days"),
    headings: [
      { source: "Kaynak", landing: "Sayfa", campaign: "Etiket" }[kind],
      isOfGame ? REPORT_LABELS.plays : REPORT_LABELS.visits,
      ...(hasPlayers ? [REPORT_LABELS.playRate] : []),
    ],
    labelOf: kind === "landing" ? await loadPageLabels() : labelOfSource,
    figuresOf: (sum) => [formatNumber(sum.count), ...(hasPlayers ? [shareOf(sum)] : [])],
    leadsTo: narrowTo(kind),
  };
  if (!only) return list;
  const lacking = await lastDayWithoutPairs.get();
  return {
    ...list,
    counted: partnersOf(only),
    since: later(list.since, lacking),
    adjust: (sums) => withUnpaired(report, sums),
    otherNote:
      lacking && from <= lacking
        ? `${formatDay(lacking)} günü ve öncesinde bu ayrım tutulmuyordu; o günler "Diğer" satırındadır.`
        : '"Diğer", kaynağı bilinmeyenleri ve bir günün listesine sığmayanları da içerir.',
  };
}

async function terms(kind: "search" | "emptySearch"): Promise<RankedList> {
  return {
    counted: { rows: audienceRows(kind) },
    since: later(await firstDayIn("audience_days"), addDays(today(), -TERMS_KEPT_DAYS)),
    headings: ["Aranan", "Kişi"],
    labelOf: asItIs,
    figuresOf: countOnly,
    isTerms: true,
  };
}

async function adsBy(heading: string, counted: Counted, labelOf: RankedList["labelOf"]): Promise<RankedList> {
  return {
    counted,
    since: await firstDayIn("site_days"),
    headings: [heading, REPORT_LABELS.impressions, REPORT_LABELS.clicks, "Oran"],
    labelOf,
    figuresOf: ({ count, extra }) => [formatNumber(count), formatNumber(extra), formatRate(extra, count)],
  };
}

export const RANKED_LISTS = {
  source: (report: Report) => visitsBy("source", report),
  landing: (report: Report) => visitsBy("landing", report),
  campaign: (report: Report) => visitsBy("campaign", report),
  search: () => terms("search"),
  emptySearch: () => terms("emptySearch"),
  missing: async (): Promise<RankedList> => ({
    counted: summed("missing"),
    since: await firstDayIn("audience_days"),
    headings: ["Adres", "Kişi"],
    labelOf: asItIs,
    figuresOf: countOnly,
  }),
  games: async ({ totals }: Report): Promise<RankedList> => ({
    counted: summed("games"),
    since: await firstDayIn("site_days"),
    headings: [REPORT_LABELS.game, REPORT_LABELS.plays, ...(totals.apiPlays > 0 ? ["API"] : [])],
    labelOf: labelsFrom(await getGameNames()),
    figuresOf: ({ count, extra }) => [count, ...(totals.apiPlays > 0 ? [extra] : [])].map(formatNumber),
    leadsTo: narrowTo("game"),
  }),
  ads: async (): Promise<RankedList> => ({
    ...(await adsBy(REPORT_LABELS.ad, summed("ads"), labelsFrom(namesOf(await listReportedAds())))),
    leadsTo: (ad) => ({ ad }),
  }),
  campaigns: async (): Promise<RankedList> => ({
    ...(await adsBy(
      REPORT_LABELS.campaign,
      summed("campaigns"),
      labelsFrom(namesOf(await listReportedCampaigns())),
    )),
    leadsTo: (campaign) => ({ campaign }),
  }),
  slots({ filter }: Report) {
    const own = sql`select day, slot as name, impressions as count, clicks as extra from ${adRows(filter)} where slot <> 'api'`;
    const counted = isOfAds(filter) ? { rows: own } : summed("slots");
    return adsBy(REPORT_LABELS.slot, counted, (slot) => SLOT_LABELS[slot as Slot]);
  },
};

export type RankedName = keyof typeof RANKED_LISTS;
