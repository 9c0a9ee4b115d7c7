// Carries accounts, keys and revocations over to a restored backup, so that old access isn't revived.
import { Kysely, type Selectable } from "kysely";
import { join } from "node:path";
import { closeDatabase, connect, db, openDatabase } from "~db/connection";
import { createDialect } from "~db/dialect";
import type { Condition } from "~db/examine";
import { migrate, migrateAsFarAsPossible } from "~db/migrate";
import { copyDatabase } from "~db/snapshot";
import { fromLines, toLines, type Tables } from "~db/tables";
import { storageFault, type Writer } from "~db/write";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { fold } from "~/lib/input/fold";
import { formatInstant } from "~/lib/input/format";
import { log } from "~/lib/runtime/log.server";
import { startNewFolder } from "./bucket/settings.server";
import { withWorkFolder } from "./files.server";
import { DATABASE_NAME } from "./manifest.server";

type Admin = Selectable<Tables["admins"]>;

/** A database whose upgrade fails lacks the tables of the later migrations. What it does have still counts. */
const rowsOf = <Row>(query: { execute(): Promise<Row[]> }) =>
  query.execute().catch((error: unknown) => {
    if (!/no such (table|column)/.test(String(error))) throw error;
    log.warn({ cause: String(error) }, "a part of the present access isn't carried over");
    return [];
  });

/** The columns are named, because a newer release's database may have more of them. */
async function readAccess(reader = db) {
  const admins = reader
    .selectFrom("admins")
    .select(["id", "username", "password_hash", "role"])
    .select(["totp_secret", "totp_step", "recovery_hashes", "secured_at"]);
  return {
    ads: await rowsOf(reader.selectFrom("ads").select(["id", "share_token"])),
    revocations: await rowsOf(reader.selectFrom("revocations").select("revoked")),
    admins: await rowsOf(admins),
    services: await rowsOf(reader.selectFrom("services").select(["name", "settings"])),
    keys: await rowsOf(reader.selectFrom("service_keys").select(["name", "address", "secret"])),
  };
}
type Access = Awaited<ReturnType<typeof readAccess>>;

const NO_ACCESS: Access = { ads: [], revocations: [], admins: [], services: [], keys: [] };

async function readAfterMigrating(path: string) {
  openDatabase(path);
  try {
    // A restore is the way out of an upgrade that fails, so that failure must not stop it.
    const error = await migrateAsFarAsPossible();
    if (storageFault(error)) throw error;
    return await readAccess();
  } finally {
    closeDatabase();
  }
}

/**
 * Reads the present database without changing it. An older one is read from a migrated copy, which is made inside
 * `workFolder`. One that is missing or damaged gives empty lists.
 */
export async function readPresentAccess(path: string, { is }: Condition, workFolder: string) {
  if (is !== "current" && is !== "older" && is !== "newer") return NO_ACCESS;
  const database = connect(path, { readonly: true });
  try {
    if (is !== "older") return await readAccess(new Kysely<Tables>({ dialect: createDialect(database) }));
    return await withWorkFolder(workFolder, (folder) => {
      const copy = join(folder, DATABASE_NAME);
      copyDatabase(database, copy);
      return readAfterMigrating(copy);
    });
  } finally {
    database.close();
  }
}

async function carryRevocations(writer: Writer, present: Access) {
  // An untracked link counts as revoked if its ad is there and no longer has it.
  const untracked = await writer.selectFrom("untracked_links").selectAll().execute();
  const withdrawn = untracked
    .filter(({ ad_id, token }) => present.ads.some((ad) => ad.id === ad_id && ad.share_token !== token))
    .map(({ token }) => ({ revoked: token }));
  for (const row of [...present.revocations, ...withdrawn])
    await writer.insertInto("revocations").orIgnore().values(row).execute();

  const revoked = writer.selectFrom("revocations").select("revoked");
  for (const table of ["ads", "campaigns"] as const)
    await writer.updateTable(table).set({ share_token: null }).where("share_token", "in", revoked).execute();
}

/** The credentials that were changed later win. A code that was used on either side stays used. */
function newerAccess(restored: Admin, present: Admin) {
  const newer =
    present.secured_at >= restored.secured_at ? { ...present, username: restored.username } : restored;
  if (present.totp_secret !== restored.totp_secret) return newer;
  const unspent = fromLines(present.recovery_hashes).filter((hash) =>
    restored.recovery_hashes.includes(hash),
  );
  return {
    ...newer,
    totp_step: Math.max(present.totp_step, restored.totp_step),
    recovery_hashes: toLines(unspent),
  };
}

async function carryAdmins(writer: Writer, present: Access) {
  const revoked = writer.selectFrom("revocations").select("revoked");
  const removeRevoked = () => writer.deleteFrom("admins").where("id", "in", revoked).execute();
  await removeRevoked();

  const restored = await writer.selectFrom("admins").selectAll().execute();
  for (const admin of present.admins) {
    const same = restored.find(({ id }) => id === admin.id);
    if (same)
      await writer.updateTable("admins").set(newerAccess(same, admin)).where("id", "=", admin.id).execute();
    // Newer accounts stay. Otherwise whoever restores could be locked out, and a second restore could revive a password.
    else if (!restored.some(({ username }) => fold(username) === fold(admin.username)))
      await writer.insertInto("admins").values(admin).execute();
  }
  await removeRevoked();
}

/** The keys are in no backup, and messages and backups must go on going where they go now. */
async function carryServices(writer: Writer, present: Access) {
  // A service that has been disconnected stays so. A new server keeps the backup's, which only lack their keys.
  const admins = await writer.selectFrom("admins").select("id").execute();
  const isSameSite = present.admins.some(({ id }) => admins.some((admin) => admin.id === id));
  if (isSameSite) await writer.deleteFrom("services").execute();
  for (const row of present.services) await writer.replaceInto("services").values(row).execute();
  for (const row of present.keys) await writer.replaceInto("service_keys").values(row).execute();
}

/** Migrates an unpacked backup, and applies the present accounts, services and revocations to it. */
export async function carryAccessOver(present: Access, restoredPath: string, madeAt: string, actor: Actor) {
  openDatabase(restoredPath);
  try {
    await migrate();
    await change(actor, async (transaction) => {
      const { writer, record } = transaction;
      // First, because it tells by the backup's own accounts whether this is the same site.
      await carryServices(writer, present);
      await startNewFolder(transaction);
      await carryRevocations(writer, present);
      await carryAdmins(writer, present);
      const name = `${formatInstant(Date.parse(madeAt))} yedeği`;
      record({ kind: "site", id: "backup", name, action: "restored", invalidates: [] });
    });
  } finally {
    closeDatabase();
  }
}
