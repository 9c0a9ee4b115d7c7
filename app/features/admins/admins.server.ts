import { sql } from "kysely";
import { z } from "zod";
import { db } from "~db/connection";
import { change, type ChangedItem } from "~/features/history/change.server";
import { COMMAND, type Action, type Actor } from "~/features/history/history";
import { MAX_NAME_CHARS, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "~/lib/constants";
import { AppError, CommandError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { newId } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { anyText, nameText, validate } from "~/lib/input/validation.server";
import { AUTH_LABELS } from "./labels";
import { hashPassword, isPassword, randomPassword } from "./passwords.server";
import { startSession, type Admin, type Session, type SessionKind } from "./sessions.server";
import { throttled } from "./throttle.server";

const filled = (label: string, maxChars = MAX_PASSWORD_CHARS) =>
  anyText(label, maxChars).min(1, `${label} gerekli`);

const loginSchema = z.object({
  username: filled(AUTH_LABELS.username, MAX_NAME_CHARS),
  password: filled(AUTH_LABELS.password),
});

const newPassword = (label: string) =>
  filled(label).min(MIN_PASSWORD_CHARS, `${label} en az ${MIN_PASSWORD_CHARS} karakter olmalı`);

const accountSchema = z.object({
  username: nameText(AUTH_LABELS.username),
  password: newPassword(AUTH_LABELS.password),
  role: z.enum(["owner", "editor"], `${AUTH_LABELS.role} seçin`),
});

const passwordChangeSchema = z
  .object({
    currentPassword: filled(AUTH_LABELS.currentPassword),
    newPassword: newPassword(AUTH_LABELS.newPassword),
    repeatedPassword: z.string(),
  })
  .refine((input) => input.newPassword === input.repeatedPassword, {
    path: ["repeatedPassword"],
    error: "Yeni şifreler birbiriyle aynı değil",
  });

/** The oldest first. There are few, so they are searched here, where names can be folded. */
const allAdmins = (reader = db) =>
  reader
    .selectFrom("admins")
    .selectAll()
    .orderBy(sql`rowid`)
    .execute();

const findAdmin = async (username: string, reader = db) =>
  (await allAdmins(reader)).find((admin) => fold(admin.username) === fold(username));

export const listAdmins = async (): Promise<Admin[]> =>
  (await allAdmins()).map(({ id, username, role }) => ({ id, username, role }));

const adminItem = (action: Action, { id, username }: Admin, to?: object): ChangedItem => ({
  kind: "admin",
  id,
  name: username,
  action,
  to,
  outdates: [],
});

/** For what an editor may not do, whichever way it is asked for. The command may do anything. */
export function requireOwner({ admin }: Actor) {
  if (admin?.role === "editor") throw new AppError("forbidden", "Buna yalnızca site sahibinin yetkisi var");
}

/** Returns the new session's token. */
export async function logIn(input: unknown, address: string, kind: SessionKind) {
  const { username, password } = validate(loginSchema, input);
  const admin = await findAdmin(username);
  const isRight = await throttled(address, async () => {
    const matches = await isPassword(password, admin?.password_hash);
    // A login that was waiting its turn must not outlive a password change, or the account.
    return matches && (await findAdmin(username))?.password_hash === admin?.password_hash;
  });
  if (!admin || !isRight) throw new AppError("unauthorized", "Kullanıcı adı ya da şifre hatalı");
  return startSession(admin.id, kind);
}

export async function addAdmin(actor: Actor, input: unknown) {
  requireOwner(actor);
  const { password, ...account } = validate(accountSchema, input);
  const admin = { id: newId(), ...account, password_hash: await hashPassword(password) };
  await change(actor, async ({ writer, record }) => {
    if (await findAdmin(admin.username, writer))
      throw fieldError("username", "Bu adla bir hesap zaten var", "conflict");
    await writer.insertInto("admins").values(admin).execute();
    record(adminItem("added", admin, { role: admin.role }));
  });
  return admin.id;
}

/** Their sessions and tokens end with the account. Returns whether there was one. */
export const removeAdmin = (actor: Actor, id: string) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const admins = await allAdmins(writer);
    const admin = admins.find((admin) => admin.id === id);
    if (!admin) return false;
    if (!admins.some((other) => other !== admin && other.role === "owner"))
      throw new AppError("conflict", "Son site sahibi kaldırılamaz. Önce başka bir site sahibi ekleyin.");
    await writer.deleteFrom("admins").where("id", "=", id).execute();
    await writer.insertInto("revocations").orIgnore().values({ revoked: id }).execute();
    record(adminItem("deleted", admin));
    return true;
  });

/** Ends that admin's sessions and tokens, or everyone's. */
async function setPassword(actor: Actor, admin: Admin, password: string, { signsAllOut = false } = {}) {
  const password_hash = await hashPassword(password);
  await change(actor, async ({ writer, record }) => {
    await writer.updateTable("admins").set({ password_hash }).where("id", "=", admin.id).execute();
    const sessions = writer.deleteFrom("sessions");
    await (signsAllOut ? sessions : sessions.where("admin_id", "=", admin.id)).execute();
    record(adminItem("password changed", admin));
  });
}

export async function changePassword(actor: Session, input: unknown, address: string) {
  const { currentPassword, newPassword } = validate(passwordChangeSchema, input);
  const stored = await findAdmin(actor.admin.username);
  if (!(await throttled(address, () => isPassword(currentPassword, stored?.password_hash))))
    throw fieldError("currentPassword", `${AUTH_LABELS.currentPassword} hatalı`);
  await setPassword(actor, actor.admin, newPassword);
}

async function addFirstOwner(password = randomPassword()) {
  const login = { username: settings.ADMIN_USERNAME, password };
  await addAdmin(COMMAND, { ...login, role: "owner" });
  return login;
}

/** Without a name it is the oldest owner's, and signs everyone out. Returns the login for the caller to show once. */
export async function resetPassword(name: string) {
  const admins = await allAdmins();
  // An import can make a database before any server has.
  if (admins.length === 0 && !name) return addFirstOwner();
  const admin = name ? await findAdmin(name) : admins.find(({ role }) => role === "owner");
  if (!admin)
    throw new CommandError(
      `There is no account "${name}". The accounts are: ${admins.map(({ username }) => username).join(", ")}.`,
    );
  const password = randomPassword();
  await setPassword(COMMAND, admin, password, { signsAllOut: !name });
  return { username: admin.username, password };
}

/** Acts on a new database only. Returns the login when its password had to be made up. */
export async function createFirstAdmin() {
  if ((await allAdmins()).length > 0) return undefined;
  const login = await addFirstOwner(settings.ADMIN_PASSWORD);
  return settings.ADMIN_PASSWORD ? undefined : login;
}
