import pLimit from "p-limit";
import { AppError } from "./errors";

/** Runs costly work one piece at a time, and refuses more once `maxWaiting` pieces are in line. */
export function inTurn(maxWaiting: number, busyWith: string, retryAfterS = 5) {
  const limit = pLimit(1);
  return async <T>(work: () => Promise<T>) => {
    if (limit.activeCount + limit.pendingCount < maxWaiting) return limit(work);
    throw new AppError("throttled", `Şu anda ${busyWith}. Biraz sonra tekrar deneyin.`, { retryAfterS });
  };
}
