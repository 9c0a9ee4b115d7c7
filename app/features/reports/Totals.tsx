import { Link, useLocation } from "react-router";
import { changeSearch } from "~/lib/http/search-params";
import { BareCard, Note } from "~/ui/Card";
import { Change } from "./Change";
import { Chart } from "./Chart";
import { axisOf } from "./chart-shapes";
import { speaksFor } from "./comparison";
import { formatValue, isRate } from "./measures";
import type { Overview } from "./overview.server";
import { REPORT_LABELS } from "./report";
import styles from "./Totals.module.css";

const NOTES = {
  turnedAway: "Geniş bir pencereden geldikleri için siteye giremeyenler.",
  playRate: "Ziyaretlerin kaçında bir oyun açıldığı.",
};

/** A report's totals, and the chart of the one that the address chooses. */
export function Totals({ overview }: { overview: Overview }) {
  const { search } = useLocation();
  const { totals, compared } = overview;
  const wanted = new URLSearchParams(search).get("chart");
  const chosen = totals.find(({ measure }) => measure === wanted) ?? totals[0];
  if (!chosen) return null;
  const { measure, points } = chosen;
  return (
    <BareCard title="Toplamlar">
      <ul className={styles.totals}>
        {totals.map((total) => (
          <li key={total.measure}>
            {/* The page has every total's points already. */}
            <Link
              to={changeSearch(search, { chart: total.measure })}
              aria-current={total === chosen || undefined}
              defaultShouldRevalidate={false}
              preventScrollReset
              replace
            >
              <span>{REPORT_LABELS[total.measure]}</span>
              <strong>{formatValue(total.measure, total.value)}</strong>
              {total.compared && (isRate(total.measure) || speaksFor(total.value ?? 0, total.compared)) && (
                <Change {...total.compared} isBad={total.measure === "turnedAway"} />
              )}
            </Link>
          </li>
        ))}
      </ul>
      {(measure === "turnedAway" || measure === "playRate") && <Note>{NOTES[measure]}</Note>}
      {points?.some(Boolean) && (
        <Chart key={measure} measure={measure} points={points} {...axisOf(overview)} />
      )}
      {compared && chosen.compared && (
        <div className={styles.compared}>
          <p>
            Fark <Change {...chosen.compared} isBad={measure === "turnedAway"} />
          </p>
          <dl>
            {(["now", "before"] as const).map((side) => (
              <div key={side}>
                <dt>{compared[side]}</dt>
                <dd>{formatValue(measure, chosen.compared?.[side] ?? null)}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
    </BareCard>
  );
}
