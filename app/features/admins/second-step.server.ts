// Turning an account's second step on and off, and renewing its recovery codes.
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { change } from "~/features/history/change.server";
import { AppError } from "~/lib/http/errors";
import { adminItem, setAccess, type Confirm } from "./admins.server";
import { newSecret, stepOf, wrongCode } from "./codes.server";
import { replaceRecoveryCodes } from "./recovery-codes.server";
import { deleteSessions, type Session } from "./sessions.server";

/** By session, so that the QR code stays the same when a phone reloads the page on its way back from the app. */
const offered = kept(() => new LRUCache<string, string>({ max: 100, memoMethod: newSecret }));

export const offerSecret = ({ token }: Session) => offered().memo(token);

/** `code` proves that the app has the offered secret. Ends the account's other sessions, and makes its recovery codes. */
export async function addSecondStep(actor: Session, code: string, confirm: Confirm) {
  if (actor.hasSecondStep) throw new AppError("conflict", "İki adımlı giriş zaten açık");
  if (!offered().has(actor.token))
    throw new AppError("conflict", "Bu QR kodun süresi doldu. Sayfayı yenileyip yenisini okutun");
  const secret = offerSecret(actor);
  const step = stepOf(secret, code);
  if (step === undefined) throw wrongCode(code);
  await confirm();
  await change(actor, async ({ writer, record }) => {
    const columns = { totp_secret: secret, totp_step: step };
    await writer.updateTable("admins").set(columns).where("id", "=", actor.admin.id).execute();
    await replaceRecoveryCodes(writer, actor);
    await deleteSessions(writer, actor.admin.id, actor.token).execute();
    record(adminItem("second step added", actor.admin));
  });
  offered().delete(actor.token);
}

export async function renewRecoveryCodes(actor: Session, confirm: Confirm) {
  if (!actor.hasSecondStep) throw new AppError("conflict", "İki adımlı giriş kapalı");
  await confirm();
  await change(actor, async ({ writer, record }) => {
    await replaceRecoveryCodes(writer, actor);
    record(adminItem("recovery codes renewed", actor.admin));
  });
}

export async function removeSecondStep(actor: Session, confirm: Confirm) {
  await confirm();
  await change(actor, (transaction) =>
    setAccess(transaction, actor.admin.id, { removesSecondStep: true }, actor.token),
  );
}
