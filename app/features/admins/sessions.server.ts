import { hash } from "node:crypto";
import { db } from "~db/connection";
import type { Tables } from "~db/tables";
import { write } from "~db/write";
import type { Actor } from "~/features/history/history";
import { DAY_MS } from "~/lib/input/days";
import { log } from "~/lib/runtime/log.server";
import { newToken } from "~/lib/runtime/random.server";

/** A cookie never opens the API, and a Bearer token never opens the panel. */
export type SessionKind = Tables["sessions"]["kind"];

export type Admin = NonNullable<Actor["admin"]>;

/** Whoever is signed in, as the actor of what they change. */
export interface Session extends Actor {
  admin: Admin;
  token: string;
}

export const SESSION_LIFETIME_MS = 30 * DAY_MS;

const hashOf = (token: string) => hash("sha256", token);

export async function startSession(adminId: string, kind: SessionKind) {
  const token = newToken();
  const row = {
    token_hash: hashOf(token),
    kind,
    admin_id: adminId,
    expires_at: Date.now() + SESSION_LIFETIME_MS,
  };
  await write((writer) => writer.insertInto("sessions").values(row).execute());
  log.info({ kind }, "signed in");
  return token;
}

export async function findSession(token: string, kind: SessionKind): Promise<Session | undefined> {
  const admin = await db
    .selectFrom("sessions")
    .innerJoin("admins", "id", "admin_id")
    .select(["id", "username", "role"])
    .where("token_hash", "=", hashOf(token))
    .where("kind", "=", kind)
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
  return admin && { admin, token, via: kind === "cookie" ? "panel" : "api" };
}

export async function endSession(token: string) {
  await write((writer) => writer.deleteFrom("sessions").where("token_hash", "=", hashOf(token)).execute());
}

export async function forgetExpiredSessions() {
  await write((writer) => writer.deleteFrom("sessions").where("expires_at", "<=", Date.now()).execute());
}
