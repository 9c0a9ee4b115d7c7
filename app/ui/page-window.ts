import { PAGINATION_WINDOW } from "~/lib/constants";

/** The first page, the pages around this one and the last, with "gap" wherever some are left out. */
export function pageWindow(page: number, pageCount: number) {
  const centred = page - Math.floor(PAGINATION_WINDOW / 2);
  const start = Math.max(1, Math.min(centred, pageCount - PAGINATION_WINDOW + 1));
  const around = Array.from({ length: Math.min(PAGINATION_WINDOW, pageCount) }, (_, index) => start + index);
  const numbers = [...new Set([1, ...around, pageCount])];
  return numbers.flatMap((number, index) =>
    number - (numbers[index - 1] ?? 0) > 1 ? (["gap", number] as const) : [number],
  );
}
