// The daily backups in the bucket.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import { serverState } from "~/features/state/state.server";
import { AppError } from "~/lib/http/errors";
import { monthOf } from "~/lib/input/days";
import { log } from "~/lib/runtime/log.server";
import { DAILY_BACKUPS_KEPT, type Backup } from "../backup";
import { backupFaults, backupsStopped, recordBackupFault } from "../backup.server";
import { checksumOf } from "../files.server";
import { listDailies } from "../room.server";
import { MONTHLY_BACKUPS_KEPT } from "./bucket";
import { bucketError, s3Client } from "./s3.server";
import { getBucket, PREFIX } from "./settings.server";

/** Anything else in the bucket is somebody else's. */
const OWN_KEY = /^makara\/([\w-]+)\/daily-(\d{4}-\d\d-\d\d)\.tar\.gz$/;

export const isBackupKey = (key: string) => OWN_KEY.test(key);

export async function requireBucket() {
  const bucket = await getBucket();
  if (!bucket?.secret)
    throw new AppError("conflict", "Kovanın gizli anahtarı yedeklere girmediği için yeniden yazılmalı");
  return { ...bucket, secret: bucket.secret };
}

/** The backups of every site in the bucket, the latest first. */
export async function listSent(signal: AbortSignal) {
  const bucket = await requireBucket();
  const backups = (await s3Client(bucket, signal).list(PREFIX)).flatMap((object) => {
    const [, folder, day] = OWN_KEY.exec(object.key) ?? [];
    return folder && day
      ? { ...object, folder, day, isOwn: [bucket.folder, ...bucket.adopted].includes(folder) }
      : [];
  });
  return backups.sort((a, b) => b.day.localeCompare(a.day) || b.at - a.at);
}

/** Undefined if the bucket no longer has it. */
export async function findSent(name: string, signal: AbortSignal): Promise<Backup | undefined> {
  const found = (await listSent(signal)).find(({ key }) => key === name);
  return found && { name, size: found.size, at: found.at };
}

export async function* downloadSent(name: string, signal: AbortSignal) {
  yield* s3Client(await requireBucket(), signal).get(name);
}

/** Of backups that are listed latest first, those beyond the last 7 that aren't the first of one of the last 6 months. */
function surplusOf<Sent extends { day: string }>(backups: Sent[]) {
  const firstOfMonth = new Map(backups.map((backup) => [monthOf(backup.day), backup]));
  const monthlies = [...firstOfMonth.values()].slice(0, MONTHLY_BACKUPS_KEPT);
  return backups.slice(DAILY_BACKUPS_KEPT).filter((backup) => !monthlies.includes(backup));
}

/** The address of the latest backup that has arrived whole. */
const lastSent = serverState("lastSent", z.string());

async function send(signal: AbortSignal) {
  const bucket = await requireBucket();
  const path = (await listDailies()).at(-1);
  if (!path) return;
  const key = `${PREFIX}${bucket.folder}/${basename(path)}`;
  const target = [bucket.address, bucket.bucketName, key].join("/");
  const { size, mtimeMs } = await stat(path);
  if ((await lastSent.get()) === target || mtimeMs < (bucket.restoredAt ?? 0)) return;

  const s3 = s3Client(bucket, signal);
  const sha256 = await checksumOf(createReadStream(path));
  await s3.put(key, { open: () => createReadStream(path), size, sha256 });
  if ((await checksumOf(s3.get(key))) !== sha256) {
    await s3.delete(key);
    throw bucketError("Kovaya yazılan yedek aynı haliyle okunamadı");
  }
  // Old backups are deleted only after the new one has been read back whole.
  const own = (await listSent(signal)).filter(({ isOwn }) => isOwn);
  for (const old of surplusOf(own)) if (old.key !== key) await s3.delete(old.key);
  await lastSent.set(target);
  log.info({ name: basename(path), size }, "backup sent");
}

const queue = pLimit(1);

/** Sends the latest daily backup, unless that has been done. After a failure, the next call tries again. */
export const sendDailyBackup = () =>
  queue(async () => {
    const signal = backupsStopped();
    try {
      if (await getBucket()) await send(signal);
      delete backupFaults.bucket;
    } catch (error) {
      if (signal.aborted) return;
      log.error({ cause: String(error) }, "backup not sent");
      recordBackupFault("bucket", error);
    }
  });
