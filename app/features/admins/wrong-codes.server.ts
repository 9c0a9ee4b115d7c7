// A code is asked for only after the right password, so a run of wrong ones means that someone else has that password.
import { db } from "~db/store";
import type { Row } from "~db/tables";
import { write, type Writer } from "~db/write";
import { invalidate } from "~/lib/runtime/cache.server";
import { reportError } from "~/lib/runtime/faults.server";
import { passwordIdOf } from "./passwords.server";

/** The account's own holder may slip a few times. */
export const ALARMING_RUN = 5;

/** Never throws, because a wrong code gets the same answer while nothing can be stored. */
export async function countWrongCode(account: Row<"admins">) {
  const password_id = passwordIdOf(account);
  const raisesAlarm = await write(async (writer) => {
    const now = await writer.selectFrom("admins").selectAll().where("id", "=", account.id).executeTakeFirst();
    if (now?.password_hash !== account.password_hash) return false;
    const run = await writer
      .selectFrom("wrong_codes")
      .selectAll()
      .where((row) => row.and({ admin_id: account.id, password_id }))
      .executeTakeFirst();
    if (run?.alarmed_at) return false;
    const count = (run?.count ?? 0) + 1;
    const alarmed_at = count >= ALARMING_RUN ? Date.now() : null;
    await writer
      .replaceInto("wrong_codes")
      .values({ admin_id: account.id, password_id, count, alarmed_at })
      .execute();
    return alarmed_at !== null;
  }).catch((error: unknown) => void reportError(error));
  // This has Telegram told at once.
  if (raisesAlarm) invalidate(["admins"]);
}

/** A right code ends a run, but not an alarm: the thief still has the password. */
export const endWrongRun = (writer: Writer, adminId: string) =>
  writer.deleteFrom("wrong_codes").where("admin_id", "=", adminId).where("alarmed_at", "is", null).execute();

/** The accounts whose present password has had an alarming run. */
export async function listExposedAccounts() {
  const rows = await db
    .selectFrom("wrong_codes")
    .innerJoin("admins", "id", "admin_id")
    .select(["id", "username", "password_hash", "password_id", "alarmed_at"])
    .execute();
  return rows.flatMap(({ id, username, alarmed_at: at, ...row }) =>
    at && row.password_id === passwordIdOf(row) ? [{ id, username, at }] : [],
  );
}
