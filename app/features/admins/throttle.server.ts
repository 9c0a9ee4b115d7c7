import { subscriberOf } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { Limiter } from "~/lib/runtime/limiter.server";

const MAX_FAILURES = { address: 10, session: 10, appCode: 5 };
const PERIOD_MS = 15 * 60_000;

/** Separate, so that a flood of addresses can't push an account's failures out. */
const limiters = {
  address: new Limiter({ periodMs: PERIOD_MS, maxKeys: 20_000 }),
  session: new Limiter({ periodMs: PERIOD_MS, maxKeys: 5000 }),
  appCode: new Limiter({ periodMs: PERIOD_MS, maxKeys: 5000 }),
};

function tooManyFailures(by: keyof typeof limiters, waitMs: number) {
  const retryAfterS = Math.ceil(waitMs / 1000);
  const message = `Çok fazla hatalı deneme yapıldı. ${Math.ceil(retryAfterS / 60)} dakika sonra tekrar deneyin.`;
  // Whoever has stolen the password can use these tries up again and again.
  const wayIn = by === "appCode" ? " Kurtarma kodlarınızdan biri beklemeden geçer." : "";
  return new AppError("throttled", message + wayIn, { retryAfterS });
}

/**
 * Runs the check of a password or a code. Each holder has a number of tries, and a wrong try is available again
 * after 15 minutes. A try is taken before its check, so parallel guesses gain nothing.
 */
export async function throttled(by: keyof typeof limiters, whose: string, check: () => Promise<boolean>) {
  const limiter = limiters[by];
  const holder = by === "address" ? subscriberOf(whose) : whose;
  const tries = Array.from({ length: MAX_FAILURES[by] }, (_, number) => `${holder} ${number}`);
  const taken = tries.find((key) => limiter.take(key, 1));
  if (!taken) throw tooManyFailures(by, Math.min(...tries.map((key) => limiter.msLeft(key))));

  let isWrong = false;
  try {
    isWrong = !(await check());
    return !isWrong;
  } finally {
    if (!isWrong) limiter.reset(taken);
  }
}
