import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { DAY_MS } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { exposedPasswords, recoveryCodes } from "./accounts.server";
import { isShownTo, LEVELS, type RequestFacts, type Check, type Concern } from "./concern";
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

/** When each snoozed line comes back, by its key. */
const snoozes = serverState("putOff", z.record(z.string(), z.number()));
const SNOOZE_MS = 7 * DAY_MS;

async function readSnoozes() {
  const untils = Object.entries((await snoozes.get()) ?? {});
  return new Map(untils.filter(([, until]) => until > Date.now()));
}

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

/** The worst first, without those that are snoozed. */
export async function listConcerns(request: RequestFacts, actor?: Actor, checks = CHECKS) {
  const snoozed = await readSnoozes();
  return (await concernsOf(actor, checks, request)).filter(({ key }) => !snoozed.has(key));
}

export const listUrgent = async (request: RequestFacts) =>
  (await listConcerns(request, undefined, URGENT_CHECKS)).filter(({ level }) => level === "stopped");

/** A snooze applies to every admin and to the morning message. Returns whether there is such a line. */
export async function setSnoozed(actor: Actor, request: RequestFacts, key: string, isSnoozed: boolean) {
  if (!(await concernsOf(actor, CHECKS, request)).some((concern) => concern.key === key)) return false;
  const snoozed = await readSnoozes();
  if (isSnoozed) snoozed.set(key, Date.now() + SNOOZE_MS);
  else snoozed.delete(key);
  await snoozes.set(Object.fromEntries(snoozed));
  return true;
}

/** Drops the snoozes of problems that are gone, so that a recurrence is shown at once. */
export async function purgeResolvedSnoozes() {
  const snoozed = await readSnoozes();
  if (snoozed.size === 0) return;
  const keys = (await runChecks(CHECKS, { isHttps: true, isForwarded: false })).map(({ key }) => key);
  const lasting = [...snoozed].filter(([key]) => keys.includes(key));
  if (lasting.length < snoozed.size) await snoozes.set(Object.fromEntries(lasting));
}
