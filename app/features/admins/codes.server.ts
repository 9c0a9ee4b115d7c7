// The codes of the second step: an authenticator app's (RFC 6238), and the recovery codes.
import { hash } from "node:crypto";
import { Secret, TOTP } from "otpauth";
import { fromLines, toLines } from "~db/tables";
import { write } from "~db/write";
import { fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { randomPassword } from "./passwords.server";
import { throttled } from "./throttle.server";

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

const hashOf = (code: string) => hash("sha256", tidy(code));

/** The codes to show once, and what is stored of them. */
export function newRecoveryCodes() {
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    randomPassword()
      .slice(0, RECOVERY_CHARS)
      .replace(/(.{4})(?=.)/g, "$1-"),
  );
  return { codes, hashes: codes.map(hashOf).join("\n") };
}

export const wrongCode = (code: string) =>
  fieldError(
    "code",
    tidy(code).length === RECOVERY_CHARS
      ? "Bu kurtarma kodu hatalı ya da daha önce kullanılmış"
      : "Doğrulama kodu hatalı. Uygulamadaki güncel kodu yazın; olmuyorsa telefonun saatini denetleyin",
    "unauthorized",
  );

/** One transaction, so that two requests can't both use the same code. */
const takeCode = (adminId: string, code: string) =>
  write(async (writer) => {
    const stored = await writer.selectFrom("admins").selectAll().where("id", "=", adminId).executeTakeFirst();
    if (!stored?.totp_secret) return false;
    const step = stepOf(stored.totp_secret, code);
    const hashes = fromLines(stored.recovery_hashes);
    if (step === undefined && !hashes.includes(hashOf(code))) return false;
    if (step !== undefined && step <= stored.totp_step)
      throw fieldError("code", "Bu kod kullanıldı. Uygulamada yenisinin çıkmasını bekleyin", "unauthorized");
    const recovery_hashes = toLines(hashes.filter((one) => one !== hashOf(code)));
    await writer
      .updateTable("admins")
      .set({ totp_step: step, recovery_hashes })
      .where("id", "=", adminId)
      .execute();
    return true;
  });

/**
 * Throws unless the code is right and unused. A recovery code is too long to guess, so the account's limit doesn't
 * apply to it, and someone who has the password can't keep the owner out by guessing.
 */
export async function spendCode(adminId: string, code: string, address: string) {
  if (!tidy(code))
    throw fieldError("code", "Bu hesapta iki adımlı giriş açık; doğrulama kodu gerekli", "unauthorized");
  const check = () => takeCode(adminId, code);
  const checkForAccount = isAppCode(code) ? () => throttled("account", adminId, check) : check;
  if (!(await throttled("address", address, checkForAccount))) throw wrongCode(code);
}
