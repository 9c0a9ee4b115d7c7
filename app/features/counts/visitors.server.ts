import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { db, kept } from "~db/store";
import { write } from "~db/write";
import { subscriberOf, type Caller } from "~/lib/http/caller.server";
import { DAY_MS, isWithinLast, startOfDay, today } from "~/lib/input/days";
import { newToken } from "~/lib/runtime/random.server";

export interface Visitor {
  day: string;
  salt: string;
  hash: string;
  /** Shared by all who come from the same address. It is never stored. */
  addressHash: string;
}

export const shortHash = (text: string) => hash("sha256", text, "base64url").slice(0, 12);

const saltFor = (day: string, salt = newToken()) => ({ day, salt, startsAt: startOfDay(day) });
const latest = kept(() => saltFor(today()));

/** The salt is stored with the day's first visitor, so that a restart doesn't count everyone again. */
export async function loadTodaysSalt() {
  const day = today();
  const stored = await db
    .selectFrom("visitor_salts")
    .select("salt")
    .where("day", "=", day)
    .executeTakeFirst();
  Object.assign(latest(), saltFor(day, stored?.salt));
}

/** The browser is part of it because mobile carriers put many people behind one address. */
export function visitorOf({ address, userAgent }: Caller): Visitor {
  const current = latest();
  if (!isWithinLast(DAY_MS, current.startsAt)) Object.assign(current, saltFor(today()));
  const { day, salt } = current;
  return {
    day,
    salt,
    hash: shortHash(`${salt} ${address} ${userAgent}`),
    addressHash: shortHash(`${salt} ${subscriberOf(address)}`),
  };
}

const PRESENT_MINUTES = 5;
const MAX_PRESENT = 10_000;

/** When each of the latest visitors was last counted. It is never stored. */
const lastSeen = kept(() => new LRUCache<string, number>({ max: MAX_PRESENT }));

export const markPresent = ({ hash }: Visitor) => void lastSeen().set(hash, Date.now());

export function countPresent() {
  // A visitor's hash changes at midnight, so those from before it would be counted twice.
  const spanMs = Math.min(PRESENT_MINUTES * 60_000, Date.now() - startOfDay(today()) + 1);
  const count = [...lastSeen().values()].filter((at) => isWithinLast(spanMs, at)).length;
  return { minutes: PRESENT_MINUTES, count, mayBeMore: count === MAX_PRESENT };
}

/** A large site's day has hundreds of thousands, and counts wait while they are deleted. */
const PURGED_AT_ONCE = 20_000;

/** Without its salt, nothing of a past day can be traced back to an address. */
export async function purgePastVisitors() {
  await write((writer) => writer.deleteFrom("visitor_salts").where("day", "<>", today()).execute());
  for (;;) {
    const { numAffectedRows } = await write((writer) =>
      sql`delete from visitor_hashes where (day, hash) in
        (select day, hash from visitor_hashes where day < ${today()} or day > ${today()} limit ${PURGED_AT_ONCE})`.execute(
        writer,
      ),
    );
    if (Number(numAffectedRows) < PURGED_AT_ONCE) return;
    await nextTurn();
  }
}
