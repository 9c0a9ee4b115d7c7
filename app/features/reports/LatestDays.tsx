import { Link } from "react-router";
import { formatNumber } from "~/lib/input/format";
import { screenUrl } from "~/lib/http/screens";
import { MEASURES, REPORT_LABELS, type DayCounts } from "./report";
import styles from "./ReportView.module.css";

const wordsOf = (day: DayCounts) =>
  MEASURES.map(
    (measure) => `${formatNumber(day[measure])}\u00a0${REPORT_LABELS[measure].toLowerCase()}`,
  ).join(", ");

export function LatestDays({ days: [yesterday, today] }: { days: DayCounts[] }) {
  if (!yesterday || !today) return null;
  return (
    <p className={styles.latest}>
      <span>
        <Link to={screenUrl("reports", { range: "today" })}>Bugün şimdiye dek</Link> {wordsOf(today)}
      </span>{" "}
      <span>
        <Link to={screenUrl("reports", { range: "yesterday" })}>Dün</Link> {wordsOf(yesterday)}
      </span>
    </p>
  );
}
