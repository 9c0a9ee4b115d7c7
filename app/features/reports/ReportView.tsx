import type { ReactNode } from "react";
import { formatNumber, formatRate } from "~/lib/format";
import { formatRange } from "~/lib/range";
import { Card, CardPairs, Note, StatCards } from "~/ui/Card";
import { EmptyMessage } from "~/ui/Table";
import { DayChart, type Measure } from "./DayChart";
import { REPORT_LABELS, type Report } from "./report";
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
}

/** The same for the operator and the advertiser: what it shows depends only on what the report holds. */
export function ReportView({ report, downloads, rulesPath }: ReportViewProps) {
  if (!report) return <EmptyMessage>Raporu görmek için işaretli alanı düzeltin.</EmptyMessage>;
  const { range, totals, days, slots, ads, site } = report;
  const measures: Measure[] = site
    ? ["visitors", "plays", "impressions", "clicks"]
    : ["impressions", "clicks"];
  const stats = [
    ...measures.map((measure) => ({ label: REPORT_LABELS[measure], value: formatNumber(totals[measure]) })),
    { label: REPORT_LABELS.clickRate, value: formatRate(totals.clicks, totals.impressions) },
  ];
  // Open for an advertiser, so that it is printed.
  const dayTable = <DaysCard report={report} download={downloads?.days} isOpen={!downloads} />;
  return (
    <>
      <Note>
        {`${formatRange(range)}, İstanbul saatiyle.${site ? " Ziyaretçiler her gün yeniden sayılır." : ""}`}
      </Note>
      <StatCards stats={stats} />
      <CardPairs>
        {measures.map((measure) => (
          <DayChart key={measure} days={days} measure={measure} />
        ))}
      </CardPairs>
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
