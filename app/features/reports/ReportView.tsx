import type { ReactNode } from "react";
import { formatNumber, formatRate, formatShare } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { Card, CardPairs, Note, StatCards } from "~/ui/Card";
import { EmptyMessage } from "~/ui/Table";
import { DayChart } from "./DayChart";
import { MEASURES, REPORT_LABELS, type Measure, type PeriodBefore, type Report } from "./report";
import {
  AdsCard,
  DaysCard,
  GamesCard,
  LeftOutCard,
  PicturesCard,
  SlotsCard,
  UnverifiedCard,
} from "./ReportTables";
import styles from "./ReportView.module.css";

interface ReportViewProps {
  /** There is none while the filter is wrong. */
  report?: Report;
  /** The buttons that download a table. */
  downloads?: { days: ReactNode; games: ReactNode };
  rulesPath: string;
  /** These three are the operator's alone. */
  before?: PeriodBefore;
  turnedAway?: { now: number; before: number };
  children?: ReactNode;
}

/** An unfinished day would pull the percent down, so that leaves it out, and says so. */
function changeOf({ comparable }: PeriodBefore, measure: Measure, isUnfinished: boolean) {
  const [now, before] = [comparable.now[measure], comparable.before[measure]];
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
        `Önce ${formatNumber(before.totals[measure])}${changeOf(before, measure, range.to >= today)}`,
    })),
    {
      label: REPORT_LABELS.clickRate,
      value: rateOf(totals),
      note: before && `Önce ${rateOf(before.totals)}`,
    },
  ];
}

/** The same for the operator and the advertiser: what it shows depends only on what the report holds. */
export function ReportView({ report, downloads, rulesPath, before, turnedAway, children }: ReportViewProps) {
  if (!report) return <EmptyMessage>Raporu görmek için işaretli alanı düzeltin.</EmptyMessage>;
  const { range, today, totals, days, slots, ads, site } = report;
  const measures = site ? MEASURES : (["impressions", "clicks"] as const);
  const stats = statsOf(report, measures, before);
  if (turnedAway)
    stats.push({
      label: "Geri çevrilen",
      value: formatNumber(turnedAway.now),
      note: `Önce ${formatNumber(turnedAway.before)}`,
    });
  const notes = [
    site && "Ziyaretçiler her gün yeniden sayılır.",
    turnedAway && "Geri çevrilenler, geniş bir pencereden gelip siteye giremeyenlerdir.",
  ].filter(Boolean);
  // Open for an advertiser, so that it is printed.
  const dayTable = <DaysCard report={report} download={downloads?.days} isOpen={!downloads} />;
  return (
    <>
      <Note>
        {`${formatRange(range)}, İstanbul saatiyle.${before ? ` Önceki dönem: ${formatRange(before.range)}.` : ""}`}
      </Note>
      <StatCards stats={stats} />
      {notes.length > 0 && <Note>{notes.join(" ")}</Note>}
      <CardPairs>
        {measures.map((measure) => (
          <DayChart key={measure} {...{ days, today, measure }} />
        ))}
      </CardPairs>
      {children}
      {site && dayTable}
      {ads && (site ? <AdsCard ads={ads} range={range} /> : <PicturesCard ads={ads} />)}
      <CardPairs>
        <SlotsCard slots={slots} />
        {site && <GamesCard games={site.topGames} download={downloads?.games} />}
        {(site || totals.apiImpressions + totals.apiClicks > 0) && <UnverifiedCard report={report} />}
        {site && <LeftOutCard leftOut={site.leftOut} />}
      </CardPairs>
      {!site && dayTable}
      <Card title="Nasıl sayıyoruz?">
        <p className={styles.rules}>
          Bir gösterim, reklamın resmi yüklenip en az yarısı bir saniye boyunca ekranda kaldığında ya da
          reklama tıklandığında sayılır; her gösterime en çok bir tıklama yazılır. Kendini tanıtan botlar,
          bağlantı önizlemeleri, ön yüklemeler ve aynı ziyaretçiden gelen aşırı tekrarlar sayılmaz.{" "}
          <a href={rulesPath}>Sayım kurallarının tamamı</a>
        </p>
      </Card>
    </>
  );
}
