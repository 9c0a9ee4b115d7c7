// Carries accounts, keys and revocations over to a restored backup, so that old access isn't revived.
import type { Selectable } from "kysely";
import { join } from "node:path";
import * as z from "zod";
import { connect, connectToWrite } from "~db/connection";
import type { Condition } from "~db/examine";
import { migrateAsFarAsPossible } from "~db/migrate";
import { copyDatabase } from "~db/snapshot";
import { db, withDatabase } from "~db/store";
import { fromLines, toLines, type Tables } from "~db/tables";
import { storageFault, type Writer } from "~db/write";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { fold } from "~/lib/input/fold";
import { log } from "~/lib/runtime/log.server";
import { describeBackup, type Contents } from "./backup";
import { startNewFolder } from "./bucket/settings.server";
import { withWorkFolder } from "./files.server";
import { lastRestore } from "./last-restore.server";
import { DATABASE_NAME } from "./manifest.server";

type Admin = Selectable<Tables["admins"]>;

/** For each other site that a restore has replaced with this one, the ids of its accounts. */
const formerSites = serverState("formerSites", z.array(z.array(z.string())));

/** A damaged database, or one whose upgrade fails, lacks some tables. What it does have still counts. */
const orEmpty = <Row>(rows: Promise<Row[]>) =>
  rows.catch((error: unknown) => {
    if (!/no such (table|column)|malformed|not a database/.test(String(error))) throw error;
    log.warn({ cause: String(error) }, "a part of the present access isn't carried over");
    return [];
  });

/** The columns are named, because a newer release's database may have more of them. */
async function readAccess() {
  const admins = db
    .selectFrom("admins")
    .select(["id", "username", "password_hash", "role"])
    .select(["totp_secret", "totp_step", "recovery_hashes", "secured_at"]);
  return {
    ads: await orEmpty(db.selectFrom("ads").select(["id", "share_token"]).execute()),
    revocations: await orEmpty(db.selectFrom("revocations").select("revoked").execute()),
    admins: await orEmpty(admins.execute()),
    wrongCodes: await orEmpty(
      db.selectFrom("wrong_codes").select(["admin_id", "password_id", "count", "alarmed_at"]).execute(),
    ),
    unconfirmedCodes: await orEmpty(
      db.selectFrom("unconfirmed_codes").select(["admin_id", "seed"]).execute(),
    ),
    formerSites: await orEmpty(formerSites.get().then((sites) => sites ?? [])),
    services: await orEmpty(db.selectFrom("services").select(["name", "settings"]).execute()),
    keys: await orEmpty(db.selectFrom("service_keys").select(["name", "address", "secret"]).execute()),
  };
}
type Access = Awaited<ReturnType<typeof readAccess>>;

const NO_ACCESS: Access = {
  ads: [],
  revocations: [],
  admins: [],
  wrongCodes: [],
  unconfirmedCodes: [],
  formerSites: [],
  services: [],
  keys: [],
};

async function readAfterMigrating() {
  // A restore is the way out of an upgrade that fails, so that failure must not stop it.
  const error = await migrateAsFarAsPossible();
  if (storageFault(error)) throw error;
  return readAccess();
}

/**
 * Reads the present database without changing it. An older one is read from a migrated copy, which is made inside
 * `workFolder`. One that is missing or damaged gives empty lists.
 */
export async function readPresentAccess(path: string, { is }: Condition, workFolder: string) {
  if (is !== "current" && is !== "older" && is !== "newer") return NO_ACCESS;
  const database = connect(path, { readonly: true });
  return withDatabase(database, async () => {
    if (is !== "older") return readAccess();
    return withWorkFolder(workFolder, (folder) => {
      const copy = join(folder, DATABASE_NAME);
      copyDatabase(database, copy);
      return withDatabase(connectToWrite(copy), readAfterMigrating);
    });
  });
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
    // Lists that have nothing in common are from before and after a renewal.
    recovery_hashes: unspent.length > 0 ? toLines(unspent) : newer.recovery_hashes,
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

/** What is known of an account's codes goes with the account. */
async function carryCodeWarnings(writer: Writer, present: Access) {
  const restored = await writer.selectFrom("admins").select("id").execute();
  const ids = present.admins.map(({ id }) => id).filter((id) => restored.some((admin) => admin.id === id));
  const isCarried = ({ admin_id }: { admin_id: string }) => ids.includes(admin_id);
  for (const table of ["wrong_codes", "unconfirmed_codes"] as const)
    await writer.deleteFrom(table).where("admin_id", "in", ids).execute();
  for (const row of present.wrongCodes.filter(isCarried))
    await writer.insertInto("wrong_codes").values(row).execute();
  for (const row of present.unconfirmedCodes.filter(isCarried))
    await writer.insertInto("unconfirmed_codes").values(row).execute();
}

/** The keys are in no backup, and messages and backups must go on going where they go now. */
async function carryServices(writer: Writer, present: Access, isSameSite: boolean) {
  // A service that has been disconnected stays so. A new server keeps the backup's, which only lack their keys.
  if (isSameSite) await writer.deleteFrom("services").execute();
  for (const row of present.services) await writer.replaceInto("services").values(row).execute();
  for (const row of present.keys) await writer.replaceInto("service_keys").values(row).execute();
}

/** Accounts have random ids, so they tell whose backup this is, and with that what it gets of the present access. */
async function accessFor(writer: Writer, present: Access) {
  const ids = (await writer.selectFrom("admins").select("id").execute()).map(({ id }) => id);
  const itsFormerSites = (await formerSites.get(writer)) ?? [];
  const isIn = (sites: string[][], id: string) => sites.some((site) => site.includes(id));
  const presentIds = present.admins.map(({ id }) => id);

  const isSameSite = ids.some(
    (id) => presentIds.includes(id) && isIn(present.formerSites, id) === isIn(itsFormerSites, id),
  );
  if (isSameSite) return { ...present, isSameSite };
  const former = present.formerSites.find((site) =>
    site.some((id) => ids.includes(id) && !isIn(itsFormerSites, id)),
  );
  if (!former) {
    const ownIds = presentIds.filter((id) => !isIn(present.formerSites, id));
    return { ...present, isSameSite, formerSites: [...itsFormerSites, ...present.formerSites, ownIds] };
  }
  // It is a site that was here before. What came with the other site's file, and since, stays with that site.
  return {
    ...present,
    isSameSite,
    formerSites: itsFormerSites,
    admins: present.admins.filter(({ id }) => former.includes(id) || ids.includes(id)),
    services: present.services.filter(({ name }) => present.keys.some((key) => key.name === name)),
  };
}

/** Applies the present accounts, services and revocations to an unpacked backup. */
export const carryAccessOver = (present: Access, restoredPath: string, backup: Contents, actor: Actor) =>
  withDatabase(connectToWrite(restoredPath), () =>
    change(actor, async (transaction) => {
      const { writer, record } = transaction;
      const access = await accessFor(writer, present);
      await carryServices(writer, access, access.isSameSite);
      await startNewFolder(transaction);
      await carryRevocations(writer, access);
      await carryAdmins(writer, access);
      await carryCodeWarnings(writer, access);
      await formerSites.set(access.formerSites, writer);
      await lastRestore.set({ at: Date.now(), backupAt: backup.at }, writer);
      record({
        kind: "site",
        id: "backup",
        name: describeBackup(backup),
        action: "restored",
        invalidates: [],
      });
    }),
  );
