import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { DAY_MS } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { exposedPasswords, recoveryCodes } from "./accounts.server";
import { isShownTo, LEVELS, type RequestFacts, type Check, type Concern, type Snooze } from "./concern";
import { campaigns, deadAds, emptySlots } from "./deals.server";
import {
  blockedGames,
  brokenGames,
  deadArticlePictures,
  missingDescriptions,
  silentHosts,
  uncopiedPictures,
} from "./library.server";
import { backups, bucket, counting, heldImport, proxy, replacedSite, visitors } from "./site.server";
import { telegram } from "./telegram/outbox.server";

/** Within a level, lines keep this order. */
const CHECKS: Check[] = [
  exposedPasswords,
  counting,
  deadAds,
  campaigns,
  emptySlots,
  visitors,
  proxy,
  backups,
  replacedSite,
  bucket,
  heldImport,
  telegram,
  brokenGames,
  blockedGames,
  silentHosts,
  deadArticlePictures,
  uncopiedPictures,
  missingDescriptions,
  recoveryCodes,
];

/** The only checks that give a line of the level "stopped". They are cheap enough to run each minute. */
const URGENT_CHECKS: Check[] = [exposedPasswords, counting, deadAds];

/** By their lines' keys. */
const snoozes = serverState(
  "snoozes",
  z.record(z.string(), z.object({ until: z.number(), by: z.string().optional() })),
);
const SNOOZE_MS = 7 * DAY_MS;

const unexpired = (stored: Record<string, Snooze> = {}) =>
  new Map(Object.entries(stored).filter(([, { until }]) => until > Date.now()));

const readSnoozes = async () => unexpired(await snoozes.get());

const changeSnoozes = (change: (snoozed: Map<string, Snooze>) => void) =>
  snoozes.update((stored) => {
    const snoozed = unexpired(stored);
    change(snoozed);
    return Object.fromEntries(snoozed);
  });

async function runChecks(checks: Check[], request: RequestFacts) {
  const concerns: Concern[] = [];
  for (const check of checks)
    try {
      concerns.push(...(await check(request)));
    } catch (error) {
      // The other checks still run, since they may explain this failure.
      reportError(error);
    }
  return concerns.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

const concernsOf = async (actor: Actor | undefined, checks: Check[], request: RequestFacts) =>
  (await runChecks(checks, request)).filter((concern) => isShownTo(concern, actor?.admin));

/** The lines that are due and those that are snoozed, each the worst first. */
export async function listAttention(request: RequestFacts, actor?: Actor, checks = CHECKS) {
  const byKey = await readSnoozes();
  const all = await concernsOf(actor, checks, request);
  return {
    concerns: all.filter(({ key }) => !byKey.has(key)),
    snoozed: all.flatMap((concern) => {
      const snooze = byKey.get(concern.key);
      return snooze ? [{ ...concern, snooze }] : [];
    }),
  };
}

/** Without those that are snoozed. */
export const listConcerns = async (request: RequestFacts, actor?: Actor, checks = CHECKS) =>
  (await listAttention(request, actor, checks)).concerns;

export const listUrgent = async (request: RequestFacts) =>
  (await listConcerns(request, undefined, URGENT_CHECKS)).filter(({ level }) => level === "stopped");

/** A snooze applies to every admin and to the morning message. Returns whether there is such a line. */
export async function setSnoozed(actor: Actor, request: RequestFacts, key: string, isSnoozed: boolean) {
  if (!(await concernsOf(actor, CHECKS, request)).some((concern) => concern.key === key)) return false;
  await changeSnoozes((snoozed) => {
    if (!isSnoozed) snoozed.delete(key);
    // A press on a page that is out of date doesn't replace the first person's name.
    else if (!snoozed.has(key))
      snoozed.set(key, { until: Date.now() + SNOOZE_MS, by: actor.admin?.username });
  });
  return true;
}

/** Drops the snoozes of problems that are gone, so that a recurrence is shown at once. */
export async function purgeResolvedSnoozes() {
  const snoozed = await readSnoozes();
  if (snoozed.size === 0) return;
  const keys = (await runChecks(CHECKS, { isHttps: true, isForwarded: false })).map(({ key }) => key);
  const resolved = [...snoozed.keys()].filter((key) => !keys.includes(key));
  if (resolved.length > 0) await changeSnoozes((present) => resolved.forEach((key) => present.delete(key)));
}
