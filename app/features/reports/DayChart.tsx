import { useState, type PointerEvent } from "react";
import { formatDay, formatNumber } from "~/lib/input/format";
import { Card } from "~/ui/Card";
import { NOTHING_COUNTED } from "~/ui/FigureTable";
import { axisLabels, axisTop, CHART_UNITS, hasBars, middleOf, shapesOf } from "./chart";
import styles from "./DayChart.module.css";
import { REPORT_LABELS, type DayCounts, type Measure } from "./report";

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

/** The labels are HTML beside the drawing, so that they keep their size however narrow it gets. */
export function DayChart({ days, today, measure }: { days: DayCounts[]; today: string; measure: Measure }) {
  const [pointedDay, setPointedDay] = useState<DayCounts>();
  const peak = days.reduce((best, day) => (day[measure] > best[measure] ? day : best));
  const top = axisTop(peak[measure]);
  const finished = days.filter(({ day }) => day < today).length;
  const { line, area, running } = shapesOf(
    days.map((day) => day[measure]),
    top,
    finished,
  );
  const pointed = days.find((day) => day === pointedDay);
  const told = pointed ?? (peak[measure] > 0 ? peak : undefined);

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointedDay(days[Math.floor((days.length * (clientX - left)) / width)]);
  }

  const readout = (
    <p className={styles.readout}>
      {told ? (
        <>
          <span>{`${pointed ? "" : "En yüksek, "}${told.day === today ? "bugün şimdiye dek" : formatDay(told.day)}: `}</span>
          <strong>{formatNumber(told[measure])}</strong>
        </>
      ) : (
        NOTHING_COUNTED
      )}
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
          // A finger leaves as soon as it is lifted, which is when its day can be read.
          onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointedDay(undefined)}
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
          {told && (
            <span
              className={styles.marker}
              style={{
                left: percent(middleOf(days.indexOf(told), days.length)),
                bottom: percent(told[measure] / top),
              }}
            />
          )}
        </div>
        <div className={hasBars(days) ? styles.barDays : styles.days} aria-hidden="true">
          {axisLabels(days.map(({ day }) => day)).map((label) => (
            <span key={label}>{label}</span>
          ))}
        </div>
        {days[finished]?.day === today && <p className={styles.legend}>Bugün, henüz bitmedi</p>}
      </div>
    </Card>
  );
}
