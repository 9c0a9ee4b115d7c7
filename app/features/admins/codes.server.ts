// The codes of the second step: an authenticator app's (RFC 6238), and the recovery codes.
import { hash, hkdfSync } from "node:crypto";
import { Secret, TOTP } from "otpauth";
import { fromLines, toLines, type Row } from "~db/tables";
import { write, type Writer } from "~db/write";
import { fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { toEasyText } from "./passwords.server";
import { throttled } from "./throttle.server";
import { countWrongCode, endWrongRun } from "./wrong-codes.server";

const RECOVERY_CODES = 10;
const RECOVERY_CHARS = 12;

export const newSecret = () => new Secret({ size: 20 }).base32;

/** What an authenticator app reads from the QR code. A colon would end the site's name. */
export const linkOf = (secret: string, site: string, username: string) =>
  new TOTP({ secret, issuer: site.replaceAll(":", " "), label: username.replaceAll(":", " ") }).toString();

/** Apps show a space in the middle, and a phone's keyboard writes capitals. */
const tidy = (code: string) => fold(code).replace(/[\s-]/g, "");

const isAppCode = (code: string) => /^\d{6}$/.test(tidy(code));

/** The 30-second time step of the code, if that is the current step or one next to it. */
export function stepOf(secret: string, code: string, timestamp = Date.now()) {
  const totp = new TOTP({ secret });
  const distance = isAppCode(code) ? totp.validate({ token: tidy(code), timestamp, window: 1 }) : null;
  return distance === null ? undefined : totp.counter({ timestamp }) + distance;
}

export const hashOfCode = (code: string) => hash("sha256", tidy(code));

/** The database holds only the seed and the token's hash, so the codes can't be worked out from it. */
export function deriveRecoveryCodes(sessionToken: string, seed: string) {
  return Array.from({ length: RECOVERY_CODES }, (_, number) => {
    const bytes = hkdfSync("sha256", sessionToken, seed, `recovery code ${number}`, RECOVERY_CHARS);
    return toEasyText(new Uint8Array(bytes)).replace(/(.{4})(?=.)/g, "$1-");
  });
}

export const wrongCode = (code: string) =>
  fieldError(
    "code",
    tidy(code).length === RECOVERY_CHARS
      ? "Bu kurtarma kodu hatalı ya da daha önce kullanılmış"
      : "Doğrulama kodu hatalı. Uygulamadaki güncel kodu yazın; olmuyorsa telefonun saatini denetleyin",
    "unauthorized",
  );

const usedCode = () =>
  fieldError("code", "Bu kod kullanıldı. Uygulamada yenisinin çıkmasını bekleyin", "unauthorized");

/** Whose tries a code takes. Every code takes one of the `caller`'s, and an app's code one of `appCodes` as well. */
export interface Tries {
  caller: ["address" | "session", string];
  appCodes: string;
}

/** Uses a checked code up. It throws if another request has done so since the check. */
type SpendCode = (writer: Writer) => Promise<void>;

/**
 * Throws unless the code is right and unused, and spends nothing itself. A recovery code is too long to guess, so the
 * limit on app codes doesn't apply to it, and someone who has the password can't keep the owner out by guessing.
 */
export async function checkCode(account: Row<"admins">, code: string, tries: Tries): Promise<SpendCode> {
  if (!tidy(code))
    throw fieldError("code", "Bu hesapta iki adımlı giriş açık; doğrulama kodu gerekli", "unauthorized");
  const step = stepOf(account.totp_secret ?? "", code);
  function isRightFor({ totp_secret, totp_step, recovery_hashes }: Row<"admins">) {
    if (totp_secret !== account.totp_secret) return false;
    if (step === undefined) return fromLines(recovery_hashes).includes(hashOfCode(code));
    if (step <= totp_step) throw usedCode();
    return true;
  }

  const check = async () => isRightFor(account);
  const checkAppCode = () => throttled("appCode", tries.appCodes, check);
  if (!(await throttled(...tries.caller, isAppCode(code) ? checkAppCode : check))) {
    await countWrongCode(account);
    throw wrongCode(code);
  }

  return async (writer) => {
    const { id } = account;
    const stored = await writer.selectFrom("admins").selectAll().where("id", "=", id).executeTakeFirst();
    if (!stored || !isRightFor(stored)) throw wrongCode(code);
    const unspent = fromLines(stored.recovery_hashes).filter((one) => one !== hashOfCode(code));
    await writer
      .updateTable("admins")
      .set({ totp_step: step, recovery_hashes: toLines(unspent) })
      .where("id", "=", id)
      .execute();
    await endWrongRun(writer, id);
  };
}

/** For a confirmation, which has no transaction of its own. */
export const spendNow = (spend: SpendCode) => write(spend);
