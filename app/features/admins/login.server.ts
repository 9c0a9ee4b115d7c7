// Checks a password and a code: at signing in, and again before an action that could lock the owner out or expose the site's data.
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { kept } from "~db/store";
import { change } from "~/features/history/change.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import type { Caller } from "~/lib/http/caller.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { isWithinLast } from "~/lib/input/days";
import { anyText, validate } from "~/lib/input/validation.server";
import { log } from "~/lib/runtime/log.server";
import { newToken } from "~/lib/runtime/random.server";
import { adminItem, filled, findAdmin } from "./admins.server";
import { checkCode, spendNow, type Tries } from "./codes.server";
import { storeUnsent, type UnsentForm } from "./drafts.server";
import { AUTH_LABELS } from "./labels";
import { isPassword, passwordIdOf } from "./passwords.server";
import { nameBrowser, startSession, type Session, type SessionKind } from "./sessions.server";
import { throttled } from "./throttle.server";

/** A program may send a code as a number, which has lost its leading zeros. */
const code = z.preprocess(
  (given) => (typeof given === "number" ? String(given).padStart(6, "0") : (given ?? "")),
  anyText(AUTH_LABELS.code, MAX_NAME_CHARS),
);
const loginSchema = z.object({
  username: filled(AUTH_LABELS.username, MAX_NAME_CHARS),
  password: filled(AUTH_LABELS.password),
});
const codeSchema = z.object({ code });
const proofSchema = z.object({ currentPassword: filled(AUTH_LABELS.currentPassword), code });

type Account = NonNullable<Awaited<ReturnType<typeof findAdmin>>>;

const wrongLogin = () => new AppError("unauthorized", "Kullanıcı adı ya da şifre hatalı");

async function checkPassword(input: unknown, address: string) {
  const { username, password } = validate(loginSchema, input);
  const account = await findAdmin(username);
  const isRight = await throttled("address", address, () => isPassword(password, account?.password_hash));
  if (!account || !isRight) throw wrongLogin();
  return account;
}

/** One transaction spends the code and stores the rest, so a sign-in that is refused has used nothing up. */
async function completeLogin(
  account: Account,
  input: unknown,
  { address, userAgent }: Caller,
  kind: SessionKind,
  unsent?: UnsentForm,
) {
  // The tries go with the password, so that a new password doesn't have to wait for those that a thief used.
  const tries: Tries = { caller: ["address", address], appCodes: passwordIdOf(account) };
  const spendCode = account.totp_secret
    ? await checkCode(account, validate(codeSchema, input).code, tries)
    : undefined;
  const { id, username, role } = account;
  const admin = { id, username, role };
  const token = await change({ via: "panel", admin }, async ({ writer, record }) => {
    // The password or second step may have changed, or the account been removed, since the check.
    const now = await findAdmin(username, writer);
    if (now?.password_hash !== account.password_hash || now.totp_secret !== account.totp_secret)
      throw wrongLogin();
    await spendCode?.(writer);
    if (unsent) await storeUnsent(writer, id, unsent);
    if (kind === "cookie") record(adminItem("signed in", admin, { browser: nameBrowser(userAgent) }));
    return startSession(writer, id, kind, userAgent);
  });
  log.info({ kind }, "signed in");
  return { token, admin };
}

/** For the API, which sends the code with the password. Returns a Bearer token. */
export const logIn = async (input: unknown, caller: Caller) =>
  (await completeLogin(await checkPassword(input, caller.address), input, caller, "bearer")).token;

const TICKET_MS = 10 * 60_000;
const tickets = kept(() => new LRUCache<string, { account: Account; at: number }>({ max: 100 }));

/** A ticket stands for the right password while the code is asked for, so that no page has to hold the password. */
export const isLiveTicket = (ticket: string) => isWithinLast(TICKET_MS, tickets().get(ticket)?.at ?? 0);

/** Returns a new session, or else the `ticket` with which to send the code. */
export async function logInToPanel(
  input: Record<"username" | "password" | "ticket" | "code", string>,
  caller: Caller,
  unsent?: UnsentForm,
) {
  if (!input.ticket) {
    const account = await checkPassword(input, caller.address);
    if (!account.totp_secret || input.code)
      return { session: await completeLogin(account, input, caller, "cookie", unsent) };
    const ticket = newToken();
    tickets().set(ticket, { account, at: Date.now() });
    return { ticket };
  }
  const waiting = tickets().get(input.ticket);
  const current = waiting && (await findAdmin(waiting.account.username));
  if (!current || !isLiveTicket(input.ticket) || current.password_hash !== waiting.account.password_hash) {
    tickets().delete(input.ticket);
    throw new AppError("unauthorized", "Kodu girmek için süre doldu. Şifrenizi yeniden yazın");
  }
  const session = await completeLogin(current, input, caller, "cookie", unsent);
  tickets().delete(input.ticket);
  return { session };
}

/**
 * Throws unless `proof` has the account's password and, if it has a second step, a code. The tries are the session's
 * own, so nobody else can use them up, and getting another session takes the very proof that is being guessed.
 */
export async function confirmIdentity({ admin, token }: Session, proof: unknown) {
  const { currentPassword, code } = validate(proofSchema, proof);
  const tries: Tries = { caller: ["session", token], appCodes: token };
  const account = await findAdmin(admin.username);
  if (!(await throttled(...tries.caller, () => isPassword(currentPassword, account?.password_hash))))
    throw fieldError("currentPassword", `${AUTH_LABELS.currentPassword} hatalı`);
  if (account?.totp_secret) await spendNow(await checkCode(account, code, tries));
}
