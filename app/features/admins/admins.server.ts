import { sql } from "kysely";
import * as z from "zod";
import { db } from "~db/store";
import { fromLines } from "~db/tables";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import { COMMAND, type Action, type Actor } from "~/features/history/history";
import { MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "~/lib/constants";
import { AppError, CommandError, fieldError } from "~/lib/http/errors";
import { OWNERS, ROLES, type Role } from "~/lib/http/screens";
import { fold } from "~/lib/input/fold";
import { newId } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { anyText, nameText, validate } from "~/lib/input/validation.server";
import { AUTH_LABELS } from "./labels";
import { hashPassword, isPassword, randomPassword } from "./passwords.server";
import { deleteSessions, startSession, type Admin, type Session } from "./sessions.server";

export const filled = (label: string, maxChars = MAX_PASSWORD_CHARS) =>
  anyText(label, maxChars).min(1, `${label} gerekli`);

const newPassword = (label: string) =>
  filled(label).min(MIN_PASSWORD_CHARS, `${label} en az ${MIN_PASSWORD_CHARS} karakter olmalı`);

const accountSchema = z.object({
  username: nameText(AUTH_LABELS.username),
  password: newPassword(AUTH_LABELS.password),
  role: z.enum(ROLES, `${AUTH_LABELS.role} seçin`),
});

const colleagueSchema = z.object({
  newPassword: z.preprocess((typed) => typed || undefined, newPassword(AUTH_LABELS.newPassword).optional()),
  role: accountSchema.shape.role.optional(),
  removesSecondStep: z.boolean().optional(),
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

export const findAdmin = async (username: string, reader = db) =>
  (await allAdmins(reader)).find((admin) => fold(admin.username) === fold(username));

export const listAdmins = async () =>
  (await allAdmins()).map(({ id, username, role, totp_secret, recovery_hashes }) => ({
    id,
    username,
    role,
    hasSecondStep: totp_secret !== null,
    recoveryCodes: fromLines(recovery_hashes).length,
  }));

export const findAdminById = async (id?: string) => (await listAdmins()).find((admin) => admin.id === id);

/** Checks the password and the code again. An operation calls it after validating, so that a typing error spends no code. */
export type Confirm = () => Promise<void>;

export const adminItem = (
  action: Action,
  { id, username }: Admin,
  to?: object,
  from?: object,
): ChangedItem => ({
  kind: "admin",
  id,
  name: username,
  action,
  to,
  from,
  invalidates: action === "signed in" ? [] : ["admins"],
});

/** Refuses the other roles, in the panel and the API alike. The command line has no admin, and may do anything. */
export function requireRole({ admin }: Actor, roles: readonly Role[]) {
  if (!admin || roles.includes(admin.role)) return;
  const whose = roles.includes("editor") ? "site sahibinin ve editörlerin" : "site sahibinin";
  throw new AppError("forbidden", `Buna yalnızca ${whose} yetkisi var`);
}

export const requireOwner = (actor: Actor) => requireRole(actor, OWNERS);

export async function addAdmin(actor: Actor, input: unknown, confirm?: Confirm) {
  requireOwner(actor);
  const { password, ...account } = validate(accountSchema, input);
  await confirm?.();
  const admin = { id: newId(), ...account, password_hash: await hashPassword(password) };
  await change(actor, async ({ writer, record }) => {
    if (await findAdmin(admin.username, writer))
      throw fieldError("username", "Bu adla bir hesap zaten var", "conflict");
    await writer.insertInto("admins").values(admin).execute();
    record(adminItem("added", admin, { role: admin.role }));
  });
  return admin.id;
}

function requireAnotherOwner(admins: Admin[], leavingId: string) {
  if (!admins.some(({ id, role }) => id !== leavingId && role === "owner"))
    throw new AppError("conflict", "Son site sahibi silinemez. Önce başka bir site sahibi ekleyin.");
}

/** Also ends the account's sessions and tokens. Returns whether the account existed. */
export const removeAdmin = (actor: Actor, id: string) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const admins = await allAdmins(writer);
    const admin = admins.find((admin) => admin.id === id);
    if (!admin) return false;
    requireAnotherOwner(admins, id);
    await writer.deleteFrom("admins").where("id", "=", id).execute();
    await writer.insertInto("revocations").orIgnore().values({ revoked: id }).execute();
    record(adminItem("deleted", admin));
    return true;
  });

interface Access {
  passwordHash?: string;
  role?: Admin["role"];
  removesSecondStep?: boolean;
}

/**
 * A new password, or a removed second step, ends the account's sessions and tokens, except the `keptToken`. Returns
 * whether anything changed.
 */
export async function setAccess(
  { writer, record }: Change,
  id: string,
  { passwordHash, role, removesSecondStep }: Access,
  keptToken?: string,
) {
  const admins = await allAdmins(writer);
  const admin = admins.find((admin) => admin.id === id);
  if (!admin) throw new AppError("notFound", "Hesap bulunamadı");
  const isNewRole = role && role !== admin.role;
  const losesStep = removesSecondStep && admin.totp_secret !== null;
  if (!isNewRole && !losesStep && !passwordHash) return false;
  if (isNewRole && role !== "owner") requireAnotherOwner(admins, id);
  await writer
    .updateTable("admins")
    .set({
      password_hash: passwordHash,
      role,
      secured_at: Date.now(),
      ...(losesStep && { totp_secret: null, recovery_hashes: "" }),
    })
    .where("id", "=", id)
    .execute();
  if (passwordHash || losesStep) await deleteSessions(writer, id, keptToken).execute();
  if (isNewRole) record(adminItem("changed", admin, { role }, admin));
  if (passwordHash) record(adminItem("password changed", admin));
  if (losesStep) record(adminItem("second step removed", admin));
  return true;
}

const samePassword = () =>
  fieldError("newPassword", `${AUTH_LABELS.newPassword} şimdiki şifreyle aynı olamaz`);

/** Ends all of the account's sessions. Returns the token of a new one, for this browser. */
export async function changePassword(actor: Session, input: unknown, confirm: Confirm, userAgent: string) {
  const { currentPassword, newPassword } = validate(passwordChangeSchema, input);
  if (newPassword.normalize("NFKC") === currentPassword.normalize("NFKC")) throw samePassword();
  await confirm();
  const passwordHash = await hashPassword(newPassword);
  return change(actor, async (transaction) => {
    await setAccess(transaction, actor.admin.id, { passwordHash });
    return startSession(transaction.writer, actor.admin.id, "cookie", userAgent);
  });
}

/** An owner's change to someone else's account. An empty password keeps the old one. Returns whether anything changed. */
export async function changeColleague(actor: Session, id: string, input: unknown, confirm: Confirm) {
  requireOwner(actor);
  if (id === actor.admin.id) throw new AppError("invalid", "Kendi hesabınızı 'Hesabım'dan değiştirin");
  const { newPassword, ...access } = validate(colleagueSchema, input);
  await confirm();
  const stored = (await allAdmins()).find((admin) => admin.id === id);
  if (newPassword && (await isPassword(newPassword, stored?.password_hash))) throw samePassword();
  const passwordHash = newPassword ? await hashPassword(newPassword) : undefined;
  return change(actor, (transaction) => setAccess(transaction, id, { ...access, passwordHash }));
}

async function addFirstOwner(password = randomPassword()) {
  const login = { username: settings.ADMIN_USERNAME, password };
  await addAdmin(COMMAND, { ...login, role: "owner" });
  return login;
}

/**
 * Also removes the second step. Without a name, it resets the oldest owner and signs everyone out. Returns the login
 * for the caller to show once.
 */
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
  const passwordHash = await hashPassword(password);
  await change(COMMAND, async (transaction) => {
    await setAccess(transaction, admin.id, { passwordHash, removesSecondStep: true });
    if (!name) await transaction.writer.deleteFrom("sessions").execute();
  });
  return { username: admin.username, password };
}

/** Acts on a new database only. Returns the login if its password was generated. */
export async function createFirstAdmin() {
  if ((await allAdmins()).length > 0) return undefined;
  const login = await addFirstOwner(settings.ADMIN_PASSWORD);
  return settings.ADMIN_PASSWORD ? undefined : login;
}
