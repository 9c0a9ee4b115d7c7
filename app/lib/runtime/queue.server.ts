import pLimit from "p-limit";
import { AppError } from "../http/errors";

export const busyWith = (what: string, retryAfterS = 5) =>
  new AppError("throttled", `Şu anda ${what}. Biraz sonra tekrar deneyin.`, { retryAfterS });

/** Runs costly work one piece at a time, and refuses more once `maxWaiting` pieces are in line. */
export function createQueue(maxWaiting: number, what: string, retryAfterS?: number) {
  const limit = pLimit(1);
  return async <T>(work: () => Promise<T>) => {
    if (limit.activeCount + limit.pendingCount < maxWaiting) return limit(work);
    throw busyWith(what, retryAfterS);
  };
}
