import type { ReactNode } from "react";
import { pathOf } from "~/lib/http/paths";
import { formatDay, formatNumber, formatRate, formatShare } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { Card, CardPairs, Note, StatCards } from "~/ui/Card";
import { EmptyMessage } from "~/ui/Table";
import { Chart } from "./Chart";
import { pointsOf } from "./chart-shapes";
import { MEASURES, REPORT_LABELS, type Measure, type PeriodBefore, type Report } from "./report";
import {
  AdsCard,
  DaysCard,
  GamesCard,
  LeftOutCard,
  PicturesCard,
  ReachCard,
  SlotsCard,
  UnverifiedCard,
} from "./ReportTables";
import styles from "./ReportView.module.css";

interface ReportViewProps {
  /** There is none while the filter is wrong. */
  report?: Report;
  /** The buttons that download a table. */
  downloads?: { days: ReactNode; games: ReactNode };
  /** An advertiser gets none of these three. */
  before?: PeriodBefore;
  turnedAway?: { now: number; before: number };
  children?: ReactNode;
}

/** An unfinished day would pull the percentage down, so it is left out, and the text says so. */
function changeOf({ comparable }: PeriodBefore, measure: Measure, isUnfinished: boolean) {
  const now = comparable.now[measure];
  const before = comparable.before[measure];
  if (before === 0) return "";
  const share = formatShare(Math.abs(now - before), before);
  const change = share === formatShare(0, 1) ? "Aynı" : `${now > before ? "▲" : "▼"}\u00a0${share}`;
  return `\n${change}${isUnfinished ? " (bugün\u00a0hariç)" : ""}`;
}

function statsOf({ totals, range, today }: Report, measures: readonly Measure[], before?: PeriodBefore) {
  const rateOf = ({ clicks, impressions }: Report["totals"]) => formatRate(clicks, impressions);
  return [
    ...measures.map((measure) => ({
      label: REPORT_LABELS[measure],
      value: formatNumber(totals[measure]),
      note:
        before &&
        `Önceki: ${formatNumber(before.totals[measure])}${changeOf(before, measure, range.to >= today)}`,
    })),
    {
      label: REPORT_LABELS.clickRate,
      value: rateOf(totals),
      note: before && `Önceki: ${rateOf(before.totals)}`,
    },
  ];
}

/** The same for the operator and the advertiser: what it shows depends only on what the report holds. */
export function ReportView({ report, downloads, turnedAway, children, ...props }: ReportViewProps) {
  if (!report) return <EmptyMessage>Raporu görmek için işaretli alanı düzeltin.</EmptyMessage>;
  const { range, totals, days, hours, site } = report;
  // There is nothing to compare with if counting began after the earlier period.
  const since = props.before?.countedSince;
  const before = since && since >= range.from ? undefined : props.before;
  const measures = site ? MEASURES : (["impressions", "clicks"] as const);
  const stats = statsOf(report, measures, before);
  const hasTurnedAway = turnedAway && turnedAway.now + turnedAway.before > 0;
  if (hasTurnedAway)
    stats.push({
      label: "Geri çevrilen",
      value: formatNumber(turnedAway.now),
      note: before && `Önceki: ${formatNumber(turnedAway.before)}`,
    });
  const notes = [
    site && "Ziyaretçiler her gün yeniden sayılır.",
    before &&
      since &&
      `Sayım ${formatDay(since)} günü başladı; yüzdeler yalnızca iki dönemde de sayılan günleri karşılaştırır.`,
    hasTurnedAway && "Geri çevrilenler, geniş bir pencereden gelip siteye giremeyenlerdir.",
  ].filter(Boolean);
  const dayTable = <DaysCard report={report} download={downloads?.days} />;
  return (
    <>
      <Note>
        {`${formatRange(range)}, İstanbul saatiyle.${before ? ` Önceki dönem: ${formatRange(before.range)}.` : ""}`}
      </Note>
      <StatCards stats={stats} />
      {notes.length > 0 && <Note>{notes.join(" ")}</Note>}
      <CardPairs>
        {(days.length > 1 || hours) &&
          measures.map(
            (measure) =>
              totals[measure] > 0 && <Chart key={measure} measure={measure} {...pointsOf(report, measure)} />,
          )}
      </CardPairs>
      {children}
      {site && dayTable}
      <AdsCard {...report} />
      <PicturesCard {...report} />
      <CardPairs>
        <SlotsCard {...report} />
        {site && <GamesCard games={site.topGames} download={downloads?.games} />}
        <UnverifiedCard report={report} />
        {site && <LeftOutCard leftOut={site.leftOut} />}
      </CardPairs>
      <ReachCard {...report} />
      {!site && dayTable}
      <Card title="Nasıl sayıyoruz?">
        <p className={styles.rules}>
          Bir gösterim, reklamın resmi yüklenip en az yarısı bir saniye boyunca ekranda kaldığında ya da
          reklama tıklandığında sayılır; her gösterime en çok bir tıklama yazılır. Kendini tanıtan botlar,
          bağlantı önizlemeleri, ön yüklemeler ve aynı ziyaretçiden gelen aşırı tekrarlar sayılmaz.{" "}
          <a href={pathOf("countingRules")}>Sayım kurallarının tamamı</a>
        </p>
      </Card>
    </>
  );
}
