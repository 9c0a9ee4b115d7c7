import type { ComponentProps, ReactNode } from "react";
import { Link } from "react-router";
import { SLOT_LABELS } from "~/features/ads/ad";
import { LEFT_OUT_LABELS } from "~/features/counts/count";
import { changeSearch } from "~/lib/http/search-params";
import { formatDay, formatNumber, formatRate } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { Card, Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { Thumbnail } from "~/ui/Thumbnail";
import type { Period } from "./links.server";
import { nameOf, REPORT_LABELS, type AdCounts, type Report } from "./report";
import styles from "./ReportView.module.css";

type Site = NonNullable<Report["site"]>;

const AD_HEADINGS = [REPORT_LABELS.impressions, REPORT_LABELS.clicks, REPORT_LABELS.clickRate];
const adFigures = ({ impressions, clicks }: Pick<AdCounts, "impressions" | "clicks">) => [
  formatNumber(impressions),
  formatNumber(clicks),
  formatRate(clicks, impressions),
];

/** Renders nothing without rows. */
export function FigureCard({
  download,
  note,
  ...table
}: ComponentProps<typeof FigureTable> & { download?: ReactNode; note?: string }) {
  if (table.rows.length === 0) return null;
  return (
    <Card title={table.label} actions={download}>
      {note && <Note>{note}</Note>}
      <FigureTable {...table} />
    </Card>
  );
}

export function AdsCard({ ads = [], range }: Report) {
  const rows = ads.map((ad) => ({
    key: ad.id,
    name: <Link to={changeSearch("", { ...range, ad: ad.id })}>{nameOf(ad)}</Link>,
    figures: adFigures(ad),
    size: ad.impressions,
  }));
  return <FigureCard label="Reklamlara göre" headings={[REPORT_LABELS.ad, ...AD_HEADINGS]} rows={rows} />;
}

export function PicturesCard({ pictures = [] }: Report) {
  const rows = pictures.map((ad) => ({
    key: ad.id + ad.imageUrl,
    name: (
      <span className={styles.picture}>
        <Thumbnail imageUrl={ad.imageUrl} isLarge />
        <span>
          {ad.name} {ad.days && <small>{formatRange(ad.days)}</small>}
        </span>
      </span>
    ),
    figures: adFigures(ad),
  }));
  return <FigureCard label="Resimlere göre" headings={["Resim", ...AD_HEADINGS]} rows={rows} />;
}

/** An advertiser's campaign and its renewals. */
export function PeriodsCard({ periods }: { periods: Period[] }) {
  if (periods.length < 2) return null;
  const rows = periods.map((period) => ({
    key: period.id,
    name: period.isChosen ? (
      <strong aria-current="true">{formatRange(period.range)}</strong>
    ) : (
      <Link to={changeSearch("", { period: period.id })}>{formatRange(period.range)}</Link>
    ),
    figures: adFigures(period),
  }));
  return <FigureCard label="Dönemler" headings={["Dönem", ...AD_HEADINGS]} rows={rows} />;
}

const formatFrequency = (impressions: number, visitors: number) =>
  formatNumber(Math.round((10 * impressions) / visitors) / 10);

export function ReachCard({ reach = {}, days }: Report) {
  const rows = [...days].reverse().flatMap(({ day, impressions }) => {
    const visitors = reach[day];
    return visitors
      ? {
          key: day,
          name: formatDay(day),
          figures: [formatNumber(visitors), formatFrequency(impressions, visitors)],
          size: visitors,
        }
      : [];
  });
  const hasGaps = days.some(({ day, impressions }) => impressions > 0 && !reach[day]);
  return (
    <FigureCard
      label="Erişim"
      headings={[REPORT_LABELS.day, "Farklı ziyaretçi", "Ziyaretçi başına gösterim"]}
      rows={rows}
      note={`Kimseyi bir günden ötekine izlemiyoruz. Ertesi gün yine gelen yeniden sayılır; bu yüzden günler toplanamaz.${hasGaps ? " Erişimi ölçülmemiş günler listede yok." : ""}`}
    />
  );
}

export function SlotsCard({ slots }: Report) {
  if (slots.every(({ impressions }) => impressions === 0)) return null;
  const rows = slots.map((row) => ({
    key: row.slot,
    name: SLOT_LABELS[row.slot],
    figures: adFigures(row),
    size: row.impressions,
  }));
  return <FigureCard label="Alanlara göre" headings={[REPORT_LABELS.slot, ...AD_HEADINGS]} rows={rows} />;
}

export function GamesCard({ games, download }: { games: Site["topGames"]; download: ReactNode }) {
  const hasApi = games.some(({ apiPlays }) => apiPlays > 0);
  const headings = [REPORT_LABELS.game, REPORT_LABELS.plays, ...(hasApi ? [SLOT_LABELS.api] : [])];
  const rows = games.map((game) => ({
    key: game.id,
    name: nameOf(game),
    figures: [game.plays, ...(hasApi ? [game.apiPlays] : [])].map(formatNumber),
    size: game.plays,
  }));
  return <FigureCard label="En çok oynananlar" headings={headings} rows={rows} download={download} />;
}

export function LeftOutCard({ leftOut }: Pick<Site, "leftOut">) {
  const rows = leftOut
    .filter(({ count }) => count > 0)
    .map(({ reason, count }) => ({
      key: reason,
      name: LEFT_OUT_LABELS[reason],
      figures: [formatNumber(count)],
    }));
  const note = "Bu ziyaret, gösterim, tıklama ve oynanmalar rapordaki hiçbir sayıya katılmadı.";
  return <FigureCard label="Sayılmayanlar" headings={["Neden", "Adet"]} rows={rows} note={note} />;
}

export function UnverifiedCard({ report: { totals, site, ads: all = [] } }: { report: Report }) {
  if (totals.apiImpressions + totals.apiClicks + totals.apiPlays === 0) return null;
  const title = SLOT_LABELS.api;
  const row = (key: string, name: string, { apiImpressions, apiClicks }: AdCounts) => ({
    key,
    name,
    figures: [apiImpressions, apiClicks].map(formatNumber),
  });
  const ads = all.filter(({ apiImpressions, apiClicks }) => apiImpressions + apiClicks > 0);
  return (
    <Card title={title}>
      <Note>
        API’yi kullanan başka uygulamaların bildirdiği sayılar. Sayfalarımızda görülmedikleri için
        doğrulanamaz ve öteki toplamlara katılmazlar.
      </Note>
      <FigureTable
        label={title}
        headings={[REPORT_LABELS.ad, REPORT_LABELS.apiImpressions, REPORT_LABELS.apiClicks]}
        rows={[...ads.map((ad) => row(ad.id, nameOf(ad), ad)), row("total", "Toplam", totals)]}
      />
      {site && (
        <p>
          {REPORT_LABELS.apiPlays}: <strong>{formatNumber(totals.apiPlays)}</strong>
        </p>
      )}
    </Card>
  );
}

interface DaysCardProps {
  report: Report;
  download: ReactNode;
}

/** The charts' numbers, the latest day first. An advertiser has no download, and gets it unfolded for printing. */
export function DaysCard({ report: { days, site }, download }: DaysCardProps) {
  const title = "Günlere göre";
  const siteHeadings = site ? [REPORT_LABELS.visitors, REPORT_LABELS.plays] : [];
  const rows = [...days].reverse().map((row) => ({
    key: row.day,
    name: formatDay(row.day),
    figures: [...(site ? [row.visitors, row.plays].map(formatNumber) : []), ...adFigures(row)],
  }));
  return (
    <Card title={title} actions={download}>
      <details className={styles.days} open={!download}>
        <summary>Grafiklerdeki sayılar ({formatNumber(days.length)} gün)</summary>
        <FigureTable
          label={title}
          headings={[REPORT_LABELS.day, ...siteHeadings, ...AD_HEADINGS]}
          rows={rows}
        />
      </details>
    </Card>
  );
}
