// New recovery codes stay on show, in the session that made them, until their holder says that they are saved.
import { db } from "~db/store";
import { fromLines, toLines } from "~db/tables";
import { write, type Writer } from "~db/write";
import { newToken } from "~/lib/runtime/random.server";
import { deriveRecoveryCodes, hashOfCode } from "./codes.server";
import type { Session } from "./sessions.server";

/** Replacing a lost phone takes two: one to sign in, and one to turn the second step off. */
export const FEW_RECOVERY_CODES = 3;

/** The earlier codes stop working. */
export async function replaceRecoveryCodes(writer: Writer, { admin, token }: Session) {
  const seed = newToken();
  const recovery_hashes = toLines(deriveRecoveryCodes(token, seed).map(hashOfCode));
  await writer
    .updateTable("admins")
    .set({ recovery_hashes, secured_at: Date.now() })
    .where("id", "=", admin.id)
    .execute();
  await writer.replaceInto("unconfirmed_codes").values({ admin_id: admin.id, seed }).execute();
}

const selectUnconfirmed = () =>
  db
    .selectFrom("unconfirmed_codes")
    .innerJoin("admins", "id", "admin_id")
    .where("totp_secret", "is not", null);

/** The ids of the accounts that have yet to confirm their codes. */
export const listUnconfirmed = async () =>
  (await selectUnconfirmed().select("id").execute()).map(({ id }) => id);

/** The seed's codes that still work. Another session's token derives other codes, so it gets none. */
async function workingCodes({ admin, token }: Session, seed: string) {
  const row = await db
    .selectFrom("admins")
    .select("recovery_hashes")
    .where("id", "=", admin.id)
    .executeTakeFirst();
  const hashes = fromLines(row?.recovery_hashes ?? null);
  return deriveRecoveryCodes(token, seed).filter((code) => hashes.includes(hashOfCode(code)));
}

export async function findUnconfirmed(session: Session) {
  const row = await selectUnconfirmed().select("seed").where("id", "=", session.admin.id).executeTakeFirst();
  return row && { seed: row.seed, codes: await workingCodes(session, row.seed) };
}

/** `seed` names the codes that were on the screen. Returns false if they no longer work. */
export async function confirmRecoveryCodes(session: Session, seed: string) {
  const isWaiting = (await findUnconfirmed(session))?.seed === seed;
  await write((writer) =>
    writer
      .deleteFrom("unconfirmed_codes")
      .where((row) => row.and({ admin_id: session.admin.id, seed }))
      .execute(),
  );
  // Another tab may have confirmed the same codes.
  return isWaiting || (await workingCodes(session, seed)).length > 0;
}
