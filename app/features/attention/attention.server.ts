import type { Actor } from "~/features/history/history";
import { readNote, storeNote } from "~/features/notes/notes.server";
import { DAY_MS } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { LEVELS, type Asked, type Check, type Concern } from "./concern";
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
  ...[counting, deadAds, campaigns, emptySlots, visitors, proxy, ceilings],
  ...[backups, bucket, heldImport, telegram],
  ...[brokenGames, blockedGames, silentHosts, deadArticlePictures, missingDescriptions],
];

/** The only ones that give a line of the level "stopped". They are cheap enough to run each minute. */
const URGENT_CHECKS: Check[] = [counting, deadAds];

const PUT_OFF = "putOff";
const PUT_OFF_MS = 7 * DAY_MS;

async function readPutOff() {
  const untils = Object.entries((await readNote<Record<string, number>>(PUT_OFF)) ?? {});
  return new Map(untils.filter(([, until]) => until > Date.now()));
}

async function runChecks(checks: Check[], asked: Asked) {
  const concerns: Concern[] = [];
  for (const check of checks)
    try {
      concerns.push(...(await check(asked)));
    } catch (error) {
      // The others may be what explains it.
      reportError(error);
    }
  return concerns.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

const mayMend = (actor?: Actor) => (concern: Concern) => !concern.isOwners || actor?.admin?.role !== "editor";

/** The worst first, without those that are put off. */
export async function listConcerns(asked: Asked, actor?: Actor, checks = CHECKS) {
  const putOff = await readPutOff();
  return (await runChecks(checks, asked)).filter(mayMend(actor)).filter(({ key }) => !putOff.has(key));
}

export const listUrgent = async (asked: Asked) =>
  (await listConcerns(asked, undefined, URGENT_CHECKS)).filter(({ level }) => level === "stopped");

/** For everyone, and for the morning message. Returns whether there is such a line. */
export async function setPutOff(actor: Actor, asked: Asked, key: string, isPutOff: boolean) {
  if (!(await runChecks(CHECKS, asked)).filter(mayMend(actor)).some((concern) => concern.key === key))
    return false;
  const putOff = await readPutOff();
  if (isPutOff) putOff.set(key, Date.now() + PUT_OFF_MS);
  else putOff.delete(key);
  await storeNote(PUT_OFF, Object.fromEntries(putOff));
  return true;
}

/** A trouble that was put off, and has been mended, is new if it comes again. */
export async function purgeMended() {
  const putOff = await readPutOff();
  if (putOff.size === 0) return;
  const keys = (await runChecks(CHECKS, { isHttps: true, isForwarded: false })).map(({ key }) => key);
  const lasting = [...putOff].filter(([key]) => keys.includes(key));
  if (lasting.length < putOff.size) await storeNote(PUT_OFF, Object.fromEntries(lasting));
}
