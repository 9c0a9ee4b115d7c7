import { hash } from "node:crypto";
import { db } from "~db/connection";
import type { Tables } from "~db/tables";
import { write } from "~db/write";
import { DAY_MS } from "~/lib/days";
import { log } from "~/lib/log.server";
import { newToken } from "~/lib/random.server";

/** A cookie never opens the API, and a Bearer token never opens the panel. */
export type SessionKind = Tables["sessions"]["kind"];

export const SESSION_LIFETIME_MS = 30 * DAY_MS;

const hashOf = (token: string) => hash("sha256", token);

export async function startSession(kind: SessionKind) {
  const token = newToken();
  const row = { token_hash: hashOf(token), kind, expires_at: Date.now() + SESSION_LIFETIME_MS };
  await write((writer) => writer.insertInto("sessions").values(row).execute());
  log.info({ kind }, "signed in");
  return token;
}

export async function isLiveSession(token: string, kind: SessionKind) {
  const row = await db
    .selectFrom("sessions")
    .select("kind")
    .where("token_hash", "=", hashOf(token))
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
  return row?.kind === kind;
}

export async function endSession(token: string) {
  await write((writer) => writer.deleteFrom("sessions").where("token_hash", "=", hashOf(token)).execute());
}

export async function forgetExpiredSessions() {
  await write((writer) => writer.deleteFrom("sessions").where("expires_at", "<=", Date.now()).execute());
}
