// The cards that only a campaign's or an advertiser's report has.
import { Link } from "react-router";
import { pathOf } from "~/lib/http/paths";
import { changeSearch } from "~/lib/http/search-params";
import { formatNumber, formatRate } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { Card } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { Thumbnail } from "~/ui/Thumbnail";
import type { Period } from "./links.server";
import styles from "./ProofCards.module.css";
import { REPORT_LABELS, type AdCounts, type Picture } from "./report";

const AD_HEADINGS = [REPORT_LABELS.impressions, REPORT_LABELS.clicks, "Oran"];
const adFigures = ({ impressions, clicks }: AdCounts) => [
  formatNumber(impressions),
  formatNumber(clicks),
  formatRate(clicks, impressions),
];

export function PicturesCard({ pictures = [] }: { pictures?: Picture[] }) {
  if (pictures.length === 0) return null;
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
  return (
    <Card title="Resimler">
      <FigureTable label="Resimler" headings={["Resim", ...AD_HEADINGS]} rows={rows} />
    </Card>
  );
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
  return (
    <Card title="Dönemler">
      <FigureTable label="Dönemler" headings={["Dönem", ...AD_HEADINGS]} rows={rows} />
    </Card>
  );
}

export function CountingCard() {
  return (
    <Card title="Nasıl Sayıyoruz?">
      <p className={styles.rules}>
        Bir gösterim, reklamın resmi yüklenip en az yarısı bir saniye boyunca ekranda kaldığında ya da reklama
        tıklandığında sayılır; her gösterime en çok bir tıklama yazılır. Kendini tanıtan botlar, bağlantı
        önizlemeleri, ön yüklemeler ve aynı ziyaretçiden gelen aşırı tekrarlar sayılmaz.{" "}
        <a href={pathOf("countingRules")}>Sayım Kurallarının Tamamı</a>
      </p>
    </Card>
  );
}
