// A backup doesn't know what was revoked or replaced after it was made. The data that it replaces does.
import type { Selectable } from "kysely";
import { closeDatabase, connect, openDatabase } from "~db/connection";
import { examine } from "~db/examine";
import { migrate } from "~db/migrate";
import { SECRET_SETTINGS } from "~db/snapshot";
import { fromLines, toLines, type Tables } from "~db/tables";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { putNote, readNote } from "~/features/notes/notes.server";
import { fold } from "~/lib/input/fold";
import { formatInstant } from "~/lib/input/format";
import { BUCKET_NOTE, newFolder, type StoredBucket } from "./bucket/settings.server";

type Admin = Selectable<Tables["admins"]>;
/** An older format lacks the second step's columns. */
type PresentAdmin = Pick<Admin, "id" | "username" | "password_hash" | "role"> & Partial<Admin>;

/** The keys are in no backup, and messages and backups must go on going where they go now. */
const CARRIED_NOTES: string[] = [...SECRET_SETTINGS, "aiService", "telegram", BUCKET_NOTE];

/** Whichever was secured later holds. A code that has been spent on either side stays spent. */
function newerAccess(restored: Admin, present: PresentAdmin) {
  const {
    password_hash,
    role,
    totp_secret = null,
    totp_step = 0,
    recovery_hashes = "",
    secured_at = 0,
  } = present;
  const newer =
    secured_at >= restored.secured_at
      ? { password_hash, role, totp_secret, totp_step, recovery_hashes, secured_at }
      : restored;
  if (totp_secret !== restored.totp_secret) return newer;
  const unspent = fromLines(recovery_hashes).filter((hash) => restored.recovery_hashes.includes(hash));
  return { ...newer, totp_step: Math.max(totp_step, restored.totp_step), recovery_hashes: toLines(unspent) };
}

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
    admins: listsRevocations ? rows<PresentAdmin>("select * from admins") : [],
    // Format 1 had one admin, with no id.
    firstHash: listsRevocations
      ? undefined
      : rows<PresentAdmin>("select password_hash from admins")[0]?.password_hash,
    // Format 2 kept the AI service's key in another shape, which reads as none.
    notes: rows<Tables["site_settings"]>("select name, value from site_settings").filter(({ name }) =>
      CARRIED_NOTES.includes(name),
    ),
  };
  database?.close();
  return access;
}

/** Brings an unpacked backup up to date, and gives back in it no access that the present data has taken away. */
export async function carryAccessOver(
  presentPath: string,
  restoredPath: string,
  madeAt: string,
  actor: Actor,
) {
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
    await change(actor, async ({ writer, record }) => {
      for (const row of [...present.revocations, ...unlisted])
        await writer.insertInto("revocations").orIgnore().values(row).execute();
      const revoked = writer.selectFrom("revocations").select("revoked");
      for (const table of ["ads", "campaigns"] as const)
        await writer
          .updateTable(table)
          .set({ share_token: null })
          .where("share_token", "in", revoked)
          .execute();
      const removeRevoked = () => writer.deleteFrom("admins").where("id", "in", revoked).execute();
      await removeRevoked();

      const admins = await writer.selectFrom("admins").selectAll().execute();
      for (const admin of admins) {
        const first =
          admin.id === "first" && present.firstHash
            ? { ...admin, password_hash: present.firstHash, secured_at: 0 }
            : undefined;
        const same = present.admins.find(({ id }) => id === admin.id) ?? first;
        if (same)
          await writer
            .updateTable("admins")
            .set(newerAccess(admin, same))
            .where("id", "=", admin.id)
            .execute();
      }

      // Newer accounts stay. Otherwise whoever restores could be locked out, and a second restore could revive a password.
      for (const newer of present.admins)
        if (!admins.some(({ id, username }) => id === newer.id || fold(username) === fold(newer.username)))
          await writer.insertInto("admins").values(newer).execute();
      await removeRevoked();

      // A service that has been disconnected stays so. A new server keeps the backup's, which only lack their keys.
      if (present.admins.some(({ id }) => restored.admins.some((admin) => admin.id === id)))
        await writer.deleteFrom("site_settings").where("name", "in", CARRIED_NOTES).execute();
      for (const row of present.notes) await writer.replaceInto("site_settings").values(row).execute();
      const bucket = await readNote<StoredBucket>(BUCKET_NOTE, writer);
      if (bucket) await putNote(writer, BUCKET_NOTE, { ...bucket, ...newFolder(), restoredAt: Date.now() });

      const name = `${formatInstant(Date.parse(madeAt))} yedeği`;
      record({ kind: "site", id: "backup", name, action: "restored", invalidates: [] });
    });
  } finally {
    closeDatabase();
  }
}
