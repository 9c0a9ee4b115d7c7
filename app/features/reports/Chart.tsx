import { useState, type PointerEvent } from "react";
import { formatNumber } from "~/lib/input/format";
import { Card } from "~/ui/Card";
import { axisTop, CHART_UNITS, middleOf, shapesOf, type pointsOf } from "./chart-shapes";
import styles from "./Chart.module.css";
import { REPORT_LABELS, type Measure } from "./report";

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

type ChartProps = ReturnType<typeof pointsOf> & { measure: Measure };

/** The labels are HTML beside the drawing, so that they keep their size however narrow it gets. */
export function Chart({ measure, points, finished, hasBars, labels, areLabelsUnder, legend }: ChartProps) {
  const [pointedAt, setPointedAt] = useState<number>();
  const values = points.map(({ value }) => value);
  const top = axisTop(Math.max(...values));
  const { line, area, running } = shapesOf(values, top, finished, hasBars);
  const shownAt = pointedAt ?? values.indexOf(Math.max(...values));
  const shown = points[shownAt];

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const index = Math.floor((points.length * (clientX - left)) / width);
    setPointedAt(points[index] && index);
  }

  const readout = shown && (
    <p className={styles.readout}>
      <span>{`${pointedAt === undefined ? "En yüksek, " : ""}${shown.name}: `}</span>
      <strong>{formatNumber(shown.value)}</strong>
    </p>
  );

  return (
    <Card title={REPORT_LABELS[measure]} actions={readout}>
      <div className={`${styles.chart} ${styles[measure]}`}>
        <div className={styles.values} aria-hidden="true">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{formatNumber(value)}</span>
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
            aria-label={`${REPORT_LABELS[measure]} grafiği. Sayılar günlük tablodadır.`}
          >
            <path
              className={styles.grid}
              d={[0, 0.5, 1].map((y) => `M0 ${y * CHART_UNITS}H${CHART_UNITS}`).join("")}
            />
            <path className={line ? styles.area : styles.bars} d={area} />
            {line && <path className={styles.line} d={line} />}
            {running && <path className={styles.running} d={running} />}
          </svg>
          {shown && (
            <span
              className={styles.marker}
              style={{
                left: percent(middleOf(shownAt, points.length)),
                bottom: percent(shown.value / top),
              }}
            />
          )}
        </div>
        <div className={areLabelsUnder ? styles.barDays : styles.days} aria-hidden="true">
          {labels.map((label) => (
            <span key={label}>{label}</span>
          ))}
        </div>
        {legend && <p className={styles.legend}>{legend}</p>}
      </div>
    </Card>
  );
}
