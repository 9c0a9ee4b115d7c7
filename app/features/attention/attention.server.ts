import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { DAY_MS } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { LEVELS, type RequestFacts, type Check, type Concern } from "./concern";
import { campaigns, deadAds, emptySlots } from "./deals.server";
import {
  blockedGames,
  brokenGames,
  deadArticlePictures,
  missingDescriptions,
  silentHosts,
} from "./library.server";
import { backups, bucket, ceilings, counting, heldImport, proxy, visitors } from "./site.server";
import { telegram } from "./telegram/outbox.server";

/** A new kind of line is one more function here. Within a level, lines keep this order. */
const CHECKS: Check[] = [
  counting,
  deadAds,
  campaigns,
  emptySlots,
  visitors,
  proxy,
  ceilings,
  backups,
  bucket,
  heldImport,
  telegram,
  brokenGames,
  blockedGames,
  silentHosts,
  deadArticlePictures,
  missingDescriptions,
];

/** The only ones that give a line of the level "stopped". They are cheap enough to run each minute. */
const URGENT_CHECKS: Check[] = [counting, deadAds];

/** By the key of each line that is put off, the instant at which it comes back. */
const putOffLines = serverState("putOff", z.record(z.string(), z.number()));
const PUT_OFF_MS = 7 * DAY_MS;

async function readPutOff() {
  const untils = Object.entries((await putOffLines.get()) ?? {});
  return new Map(untils.filter(([, until]) => until > Date.now()));
}

async function runChecks(checks: Check[], request: RequestFacts) {
  const concerns: Concern[] = [];
  for (const check of checks)
    try {
      concerns.push(...(await check(request)));
    } catch (error) {
      // The others may be what explains it.
      reportError(error);
    }
  return concerns.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

const mayMend = (actor?: Actor) => (concern: Concern) => !concern.isOwners || actor?.admin?.role !== "editor";

/** The worst first, without those that are put off. */
export async function listConcerns(request: RequestFacts, actor?: Actor, checks = CHECKS) {
  const putOff = await readPutOff();
  return (await runChecks(checks, request)).filter(mayMend(actor)).filter(({ key }) => !putOff.has(key));
}

export const listUrgent = async (request: RequestFacts) =>
  (await listConcerns(request, undefined, URGENT_CHECKS)).filter(({ level }) => level === "stopped");

/** For everyone, and for the morning message. Returns whether there is such a line. */
export async function setPutOff(actor: Actor, request: RequestFacts, key: string, isPutOff: boolean) {
  if (!(await runChecks(CHECKS, request)).filter(mayMend(actor)).some((concern) => concern.key === key))
    return false;
  const putOff = await readPutOff();
  if (isPutOff) putOff.set(key, Date.now() + PUT_OFF_MS);
  else putOff.delete(key);
  await putOffLines.set(Object.fromEntries(putOff));
  return true;
}

/** A trouble that was put off, and has been mended, is new if it comes again. */
export async function purgeMended() {
  const putOff = await readPutOff();
  if (putOff.size === 0) return;
  const keys = (await runChecks(CHECKS, { isHttps: true, isForwarded: false })).map(({ key }) => key);
  const lasting = [...putOff].filter(([key]) => keys.includes(key));
  if (lasting.length < putOff.size) await putOffLines.set(Object.fromEntries(lasting));
}
