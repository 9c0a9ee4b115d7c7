import { hash } from "node:crypto";
import { db } from "~db/store";
import type { Tables } from "~db/tables";
import { write, type Writer } from "~db/write";
import type { Actor } from "~/features/history/history";
import { DAY_MS, isWithinLast } from "~/lib/input/days";
import { newToken } from "~/lib/runtime/random.server";

/** A cookie never opens the API, and a Bearer token never opens the panel. */
export type SessionKind = Tables["sessions"]["kind"];

export type Admin = NonNullable<Actor["admin"]>;

/** A signed-in admin, who is also the `Actor` of their changes. */
export interface Session extends Actor {
  admin: Admin;
  token: string;
  hasSecondStep: boolean;
}

export const SESSION_LIFETIME_MS = 30 * DAY_MS;

const hashOf = (token: string) => hash("sha256", token);

/** A session's last use is stored no more often than this. */
const RECORD_USE_EVERY_MS = 5 * 60_000;

/** A browser's User-Agent names several other browsers too, so the order matters. */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR|OPT/,
  "Samsung Internet": /SamsungBrowser/,
  Yandex: /YaBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** As in "Chrome, Android", or a program's own name. */
export function nameBrowser(userAgent: string) {
  const known = [BROWSERS, SYSTEMS].flatMap(
    (names) => Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0] ?? [],
  );
  return known.join(", ") || (/^[a-z][\w-]{0,29}/i.exec(userAgent)?.[0] ?? "");
}

/** Call it inside the transaction that checked the credentials. Returns the session's token. */
export async function startSession(writer: Writer, adminId: string, kind: SessionKind, userAgent: string) {
  const token = newToken();
  const row = {
    token_hash: hashOf(token),
    kind,
    admin_id: adminId,
    expires_at: Date.now() + SESSION_LIFETIME_MS,
    browser: nameBrowser(userAgent),
    used_at: Date.now(),
  };
  await writer.insertInto("sessions").values(row).execute();
  return token;
}

export async function findSession(token: string, kind: SessionKind): Promise<Session | undefined> {
  const found = await db
    .selectFrom("sessions")
    .innerJoin("admins", "id", "admin_id")
    .select(["id", "username", "role", "used_at", "totp_secret"])
    .where("token_hash", "=", hashOf(token))
    .where("kind", "=", kind)
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
  if (!found) return undefined;
  const { used_at, totp_secret, ...admin } = found;
  // The write isn't awaited and may fail, so that a full disk signs nobody out and delays nobody.
  if (!isWithinLast(RECORD_USE_EVERY_MS, used_at ?? 0))
    write((writer) =>
      writer
        .updateTable("sessions")
        .set({ used_at: Date.now() })
        .where("token_hash", "=", hashOf(token))
        .execute(),
    ).catch(() => {});
  return { admin, token, hasSecondStep: totp_secret !== null, via: kind === "cookie" ? "panel" : "api" };
}

const MAX_LISTED = 20;

/** The account's sessions and tokens: this one, and then the latest used. */
export async function listSessions({ admin, token }: Session) {
  const rows = await db
    .selectFrom("sessions")
    .select(["token_hash as id", "kind", "browser", "used_at as usedAt"])
    .where("admin_id", "=", admin.id)
    .where("expires_at", ">", Date.now())
    .orderBy("used_at", "desc")
    .execute();
  const all = rows
    .map((row) => ({ ...row, isOwn: row.id === hashOf(token) }))
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
  return { sessions: all.slice(0, MAX_LISTED), unlisted: Math.max(0, all.length - MAX_LISTED) };
}

/** The account's sessions and tokens, except the one that has this token. */
export const deleteSessions = (writer: Writer, adminId: string, keptToken = "") =>
  writer.deleteFrom("sessions").where("admin_id", "=", adminId).where("token_hash", "<>", hashOf(keptToken));

/** Ends the session with that `id`, or all other sessions if `id` is empty. */
export async function endOtherSessions({ admin, token }: Session, id: string) {
  await write((writer) =>
    deleteSessions(writer, admin.id, token)
      .$if(id !== "", (some) => some.where("token_hash", "=", id))
      .execute(),
  );
}

export async function endSession(token: string) {
  await write((writer) => writer.deleteFrom("sessions").where("token_hash", "=", hashOf(token)).execute());
}

export async function purgeExpiredSessions() {
  await write((writer) => writer.deleteFrom("sessions").where("expires_at", "<=", Date.now()).execute());
}
