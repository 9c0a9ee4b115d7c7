// The backup files on the server.
import { LRUCache } from "lru-cache";
import { createReadStream, createWriteStream } from "node:fs";
import { rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { kept } from "~db/store";
import { requireOwner, type Confirm } from "~/features/admins/admins.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { AppError, fieldError } from "~/lib/http/errors";
import { DAY_MS } from "~/lib/input/days";
import { renameDurably, spareBytesIn } from "~/lib/runtime/disk.server";
import { newId } from "~/lib/runtime/random.server";
import { describeBackup, isDeletable, REPLACED_KEPT, type Backup } from "./backup";
import { backupsFolder, inBackupsFolder, namesIn, unlessMissing, withWorkFolder } from "./files.server";
import { readContents } from "./manifest.server";
import { withUnpacked } from "./restore.server";
import { refuseIfLacking } from "./room.server";

const UPLOADS_KEPT = 3;

export const backupGone = () => new AppError("notFound", "Bu yedek artık yok");

const pathOf = (name: string) => join(backupsFolder(), name);

/** What each file has been found to hold. A file that is written anew gets another key. */
const known = kept(() => new LRUCache<string, Omit<Backup, "name" | "size">>({ max: 200 }));

async function statBackup(path: string) {
  const stats = await stat(path).catch(unlessMissing);
  return stats?.isFile() ? { ...stats, key: `${stats.ino} ${stats.size} ${stats.mtimeMs}` } : undefined;
}

/** The backups on the server, the latest data first. `storedAt` is when the file was written. */
export async function listLocal() {
  const backups: (Backup & { storedAt: number })[] = [];
  for (const name of await namesIn(backupsFolder())) {
    const file = /^[^.].*\.tar(\.gz)?$/.test(name) && (await statBackup(pathOf(name)));
    if (!file) continue;
    const { key, size, mtimeMs } = file;
    const read = () => readContents(createReadStream(pathOf(name))).catch(() => undefined);
    const contents = known().get(key) ?? (await read()) ?? { at: Math.floor(mtimeMs), isUnreadable: true };
    known().set(key, contents);
    backups.push({ ...contents, name, size, storedAt: mtimeMs });
  }
  return backups.sort((a, b) => b.at - a.at);
}

/** Checks all of a file as a restore would, and so learns what it holds. Returns why it can't be restored, if it can't. */
async function check(path: string) {
  const outcome = await withUnpacked(path, { isOnlyChecked: true }, async ({ contents }) => {
    const file = await statBackup(path);
    if (file) known().set(file.key, contents);
  });
  return "refusal" in outcome ? outcome.refusal.turkish : undefined;
}

export async function findLocal(name: string) {
  const backup = (await listLocal()).find((backup) => backup.name === name);
  if (!backup) throw backupGone();
  return backup;
}

/** Like `findLocal`, but unpacks a file that doesn't say what it holds. */
export async function findLocalWithCounts(name: string) {
  const backup = await findLocal(name);
  if (backup.counts) return backup;
  const refusal = await check(pathOf(name));
  if (refusal) throw new AppError("invalid", refusal);
  return findLocal(name);
}

/** Keeps a file that an owner sends, if it is a whole backup. Returns its name, which no other file ever gets. */
export async function keepUploaded(bytes: AsyncIterable<Uint8Array>, size: number) {
  refuseIfLacking(size - (await spareBytesIn(await inBackupsFolder())));
  const name = `uploaded-${newId()}.tar.gz`;
  await withWorkFolder(backupsFolder(), async (folder) => {
    const path = join(folder, name);
    await pipeline(bytes, createWriteStream(path, { mode: 0o600 }));
    const refusal = await check(path);
    if (refusal) throw fieldError("file", refusal);
    // Its day is counted by the server's clock, which the disk's needn't agree with.
    await utimes(path, new Date(), new Date());
    await renameDurably(path, pathOf(name));
  });
  await purgeOldBackups();
  return name;
}

/** Deletes uploads after a day, and the backups of replaced sites once they are old and not among the latest. */
export async function purgeOldBackups() {
  const backups = await listLocal();
  const uploads = backups
    .filter(({ name }) => /^uploaded(-\w+)?\.tar\.gz$/.test(name))
    .sort((a, b) => b.storedAt - a.storedAt)
    .filter(({ storedAt }, place) => place >= UPLOADS_KEPT || Date.now() - storedAt > DAY_MS);
  const replaced = backups
    .filter(({ name }) => /^replaced-[\dTZ-]+\.tar\.gz$/.test(name))
    .filter(
      ({ at }, place) => place >= REPLACED_KEPT.latest && Date.now() - at > REPLACED_KEPT.days * DAY_MS,
    );
  for (const { name } of [...uploads, ...replaced]) await rm(pathOf(name), { force: true });
}

export async function deleteLocal(actor: Actor, name: string, confirm: Confirm) {
  requireOwner(actor);
  const backup = await findLocal(name);
  if (!isDeletable(name)) throw new AppError("invalid", "Günlük yedekler eskidikçe kendiliğinden silinir");
  await confirm();
  await rm(pathOf(name), { force: true });
  await change(actor, async ({ record }) =>
    record({ kind: "site", id: "backup", name: describeBackup(backup), action: "deleted", invalidates: [] }),
  );
  return backup;
}
