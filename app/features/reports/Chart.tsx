import { useState, type PointerEvent } from "react";
import { formatNumber } from "~/lib/input/format";
import { axisTop, CHART_UNITS, middleOf, shapesOf, type axisOf } from "./chart-shapes";
import styles from "./Chart.module.css";
import { formatValue, isRate, type Measure } from "./measures";
import { REPORT_LABELS } from "./report";

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

type ChartProps = ReturnType<typeof axisOf> & { measure: Measure; points: (number | null)[] };

/** The labels are HTML beside the drawing, so that they keep their size however narrow it gets. */
export function Chart({ measure, points, names, finished, hasBars, labels, areLabelsUnder }: ChartProps) {
  const [pointedAt, setPointedAt] = useState<number>();
  const values = points.map((value) => value ?? 0);
  const top = axisTop(Math.max(...values));
  const { line, area, running } = shapesOf(values, top, finished, hasBars);
  const shownAt = pointedAt ?? values.indexOf(Math.max(...values));
  const shown = points[shownAt] ?? null;

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const index = Math.floor((points.length * (clientX - left)) / width);
    setPointedAt(index in points ? index : undefined);
  }

  return (
    <div className={styles.chart}>
      <p className={styles.readout}>
        <span>{`${pointedAt === undefined ? "En yüksek, " : ""}${names[shownAt]}: `}</span>
        <strong>{formatValue(measure, shown)}</strong>
      </p>
      <div className={styles.values} aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{(isRate(measure) ? "%" : "") + formatNumber(value)}</span>
        ))}
      </div>
      <div
        className={styles.plot}
        onPointerDown={point}
        onPointerMove={point}
        // Lifting a finger fires this too, and the value must then stay readable.
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointedAt(undefined)}
      >
        <svg
          viewBox={`0 0 ${CHART_UNITS} ${CHART_UNITS}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${REPORT_LABELS[measure]} grafiği. Sayılar Günler listesindedir.`}
        >
          <path
            className={styles.grid}
            d={[0, 0.5, 1].map((y) => `M0 ${y * CHART_UNITS}H${CHART_UNITS}`).join("")}
          />
          <path className={line ? styles.area : styles.bars} d={area} />
          {line && <path className={styles.line} d={line} />}
          {running && <path className={styles.running} d={running} />}
        </svg>
        <span
          className={styles.marker}
          style={{
            left: percent(middleOf(shownAt, points.length)),
            bottom: percent((shown ?? 0) / top),
          }}
        />
      </div>
      <div className={areLabelsUnder ? styles.barDays : styles.days} aria-hidden="true">
        {labels.map((label) => (
          <span key={label}>{label}</span>
        ))}
      </div>
    </div>
  );
}
