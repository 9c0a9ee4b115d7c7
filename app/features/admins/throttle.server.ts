import { LRUCache } from "lru-cache";
import { subscriberOf } from "~/lib/http/caller.server";
import { isWithinLast } from "~/lib/input/days";
import { AppError } from "~/lib/http/errors";

const MAX_FAILURES = { address: 10, account: 5 };
const WINDOW_MS = 15 * 60_000;

const createTable = () =>
  new LRUCache<string, Set<{ at: number }>>({ max: 5000, memoMethod: () => new Set() });
/** Apart, so that a flood of addresses can't push an account's failures out. */
const tables = { address: createTable(), account: createTable() };

/** Runs the check of a password or a code. It counts as a failure from its start, so parallel guesses gain nothing. */
export async function throttled(by: keyof typeof tables, whose: string, check: () => Promise<boolean>) {
  const now = Date.now();
  const attempts = tables[by].memo(by === "address" ? subscriberOf(whose) : whose);
  for (const attempt of attempts) if (!isWithinLast(WINDOW_MS, attempt.at)) attempts.delete(attempt);

  const [oldest] = attempts;
  if (oldest && attempts.size >= MAX_FAILURES[by]) {
    const retryAfterS = Math.ceil((oldest.at + WINDOW_MS - now) / 1000);
    const message = `Çok fazla hatalı deneme yapıldı. ${Math.ceil(retryAfterS / 60)} dakika sonra tekrar deneyin.`;
    throw new AppError("throttled", message, { retryAfterS });
  }

  const attempt = { at: now };
  attempts.add(attempt);
  let isWrong = false;
  try {
    isWrong = !(await check());
    return !isWrong;
  } finally {
    if (!isWrong) attempts.delete(attempt);
  }
}
