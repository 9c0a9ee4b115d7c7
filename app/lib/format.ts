const whole = new Intl.NumberFormat("tr-TR");
const percent = new Intl.NumberFormat("tr-TR", { style: "percent", minimumFractionDigits: 2 });

export const formatNumber = (value: number) => whole.format(value);

/** A dash where there is nothing to divide by. */
export const formatRate = (part: number, total: number) => (total ? percent.format(part / total) : "–");

/** 2026-03-09 becomes 09.03.2026. */
export const formatDay = (day: string) => day.split("-").reverse().join(".");
