import { z } from "zod";
import { db } from "~db/connection";
import { change } from "~/features/history/change.server";
import { COMMAND, type Actor } from "~/features/history/history";
import { MAX_NAME_CHARS, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "~/lib/constants";
import { AppError, fieldError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import { newId } from "~/lib/random.server";
import { settings } from "~/lib/settings.server";
import { anyText, validate } from "~/lib/validation.server";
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

const passwordChangeSchema = z
  .object({
    currentPassword: filled(AUTH_LABELS.currentPassword),
    newPassword: filled(AUTH_LABELS.newPassword).min(
      MIN_PASSWORD_CHARS,
      `${AUTH_LABELS.newPassword} en az ${MIN_PASSWORD_CHARS} karakter olmalı`,
    ),
    repeatedPassword: z.string(),
  })
  .refine((input) => input.newPassword === input.repeatedPassword, {
    path: ["repeatedPassword"],
    error: "Yeni şifreler birbiriyle aynı değil",
  });

const selectAdmin = () => db.selectFrom("admins").selectAll();

/** Returns the new session's token. */
export async function logIn(input: unknown, address: string, kind: SessionKind) {
  const { username, password } = validate(loginSchema, input);
  const admin = await selectAdmin().executeTakeFirstOrThrow();
  const isRight = await throttled(address, async () => {
    // The password is checked for any name, so that the time taken doesn't tell which name exists.
    const matches = await isPassword(password, admin.password_hash);
    // A login that was waiting its turn must not outlive a password change.
    const { password_hash } = await selectAdmin().executeTakeFirstOrThrow();
    return matches && password_hash === admin.password_hash && fold(username) === fold(admin.username);
  });
  if (!isRight) throw new AppError("unauthorized", "Kullanıcı adı ya da şifre hatalı");
  return startSession(admin.id, kind);
}

/** Ends every session and token. */
async function setPassword(actor: Actor, { id, username }: Admin, password: string) {
  const password_hash = await hashPassword(password);
  await change(actor, async ({ writer, record }) => {
    await writer.replaceInto("admins").values({ id, username, password_hash }).execute();
    await writer.deleteFrom("sessions").execute();
    record({ kind: "admin", id, name: username, action: "rekeyed", outdates: [] });
  });
}

export async function changePassword(actor: Session, input: unknown, address: string) {
  const { currentPassword, newPassword } = validate(passwordChangeSchema, input);
  const admin = await selectAdmin().where("id", "=", actor.admin.id).executeTakeFirstOrThrow();
  if (!(await throttled(address, () => isPassword(currentPassword, admin.password_hash)))) {
    throw fieldError("currentPassword", `${AUTH_LABELS.currentPassword} hatalı`);
  }
  await setPassword(actor, admin, newPassword);
}

/** Returns the new login for the caller to show once. */
export async function resetPassword(password = randomPassword()) {
  const admin = (await selectAdmin().executeTakeFirst()) ?? {
    id: newId(),
    username: settings.ADMIN_USERNAME,
  };
  await setPassword(COMMAND, admin, password);
  return { username: admin.username, password };
}

/** Acts on a new database only. Returns the login when its password had to be made up. */
export async function createFirstAdmin() {
  if (await selectAdmin().executeTakeFirst()) return undefined;
  const login = await resetPassword(settings.ADMIN_PASSWORD);
  return settings.ADMIN_PASSWORD ? undefined : login;
}
