// A backup doesn't know what was revoked after it was made. The data that it replaces does.
import { sql } from "kysely";
import { closeDatabase, connect, openDatabase } from "~db/connection";
import { examine } from "~db/examine";
import { migrate } from "~db/migrate";
import type { Tables } from "~db/tables";
import { change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { fold } from "~/lib/input/fold";
import { formatInstant } from "~/lib/input/format";

/** Reads a database of any format, without changing it. One that is missing or damaged has nothing to tell. */
function readAccess(path: string) {
  const database = ["current", "older", "newer"].includes(examine(path).is)
    ? connect(path, { readonly: true })
    : undefined;
  const rows = <Row>(query: string) => database?.prepare<[], Row>(query).all() ?? [];
  const listsRevocations = rows("select 1 from sqlite_schema where name = 'revocations'").length > 0;
  const access = {
    listsRevocations,
    links: rows<{ id: string; token: string | null }>("select id, share_token as token from ads"),
    revocations: listsRevocations ? rows<Tables["revocations"]>("select revoked from revocations") : [],
    owners: listsRevocations
      ? rows<Tables["admins"]>("select id, username, password_hash, role from admins where role = 'owner'")
      : [],
  };
  database?.close();
  return access;
}

/** Brings an unpacked backup up to date, and ends in it every link and account that the present data has revoked. */
export async function carryRevocationsOver(presentPath: string, restoredPath: string, madeAt: string) {
  const [present, restored] = [readAccess(presentPath), readAccess(restoredPath)];
  // Format 1 listed no revocations. A link of that time is revoked if its ad no longer has it.
  const tokens = new Map(present.links.map(({ id, token }) => [id, token]));
  const unlisted = restored.listsRevocations
    ? []
    : restored.links.flatMap(({ id, token }) =>
        token && tokens.has(id) && tokens.get(id) !== token ? { revoked: token } : [],
      );

  openDatabase(restoredPath);
  try {
    await migrate();
    await change(COMMAND, async ({ writer, record }) => {
      for (const row of [...present.revocations, ...unlisted])
        await writer.insertInto("revocations").orIgnore().values(row).execute();
      const revoked = writer.selectFrom("revocations").select("revoked");
      for (const table of ["ads", "campaigns"] as const)
        await writer
          .updateTable(table)
          .set({ share_token: null })
          .where("share_token", "in", revoked)
          .execute();
      await writer
        .updateTable("trash")
        .set({ row: sql`json_set(row, '$.share_token', null)` })
        .where(sql`row ->> 'share_token'`, "in", revoked)
        .execute();
      await writer.deleteFrom("admins").where("id", "in", revoked).execute();

      // When all of the backup's owners have been removed since, the present ones stay.
      const admins = await writer.selectFrom("admins").selectAll().execute();
      for (const owner of admins.some(({ role }) => role === "owner") ? [] : present.owners) {
        const namesake = admins.find(({ username }) => fold(username) === fold(owner.username));
        if (namesake) await writer.deleteFrom("admins").where("id", "=", namesake.id).execute();
        await writer.insertInto("admins").values(owner).execute();
      }
      const name = `${formatInstant(Date.parse(madeAt))} yedeği`;
      record({ kind: "site", id: "backup", name, action: "restored", outdates: [] });
    });
  } finally {
    closeDatabase();
  }
}
