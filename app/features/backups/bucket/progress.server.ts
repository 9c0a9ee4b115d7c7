// How far sending has come. It is stored, so that a restart neither repeats a transfer nor forgets a failure.
import * as z from "zod";
import { change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { updateService } from "~/features/services/services.server";
import { serverState } from "~/features/state/state.server";
import { newId } from "~/lib/runtime/random.server";
import { backupFaults } from "../backup.server";
import { BUCKET, getBucket, type BucketSettings } from "./settings.server";

/** Has a new value each time that a fresh backup is asked for. */
const latestRequest = serverState("bucketRequest", z.string());

/** Only stores the request, so the command can make it too. The server sends the backup. */
export async function requestBackup() {
  if (await getBucket()) await latestRequest.set(newId());
}

export const getRequest = async () => (await latestRequest.get()) ?? "";

const sentSchema = z.object({
  key: z.string(),
  sha256: z.string(),
  /** The latest request when it was made. */
  request: z.string(),
});
export type Sent = z.output<typeof sentSchema>;

const progressSchema = z.object({
  target: z.string(),
  /** The latest backup that was read back whole. */
  arrived: sentSchema.optional(),
  /** One whose upload has begun, and that hasn't been read back. */
  unchecked: sentSchema.optional(),
  /** The tries that moved a whole file since the latest arrival or request, and when the last one began. */
  tries: z.object({ count: z.number(), at: z.number(), request: z.string() }).optional(),
  /** Why the backups that are too old are still there. */
  pruneFault: z.string().optional(),
});
export type Progress = z.output<typeof progressSchema>;

export const storedProgress = serverState("bucketProgress", progressSchema);

/** Another bucket, or a restored site's new folder, starts from nothing. */
export async function getProgress({ address, bucketName, folder }: BucketSettings): Promise<Progress> {
  const target = [address, bucketName, folder].join("/");
  const stored = await storedProgress.get();
  return stored?.target === target ? stored : { target };
}

/** Whether the bucket that is connected now has received a backup of this site. */
export async function hasBackupArrived() {
  const bucket = await getBucket();
  return bucket?.secret !== undefined && (await getProgress(bucket)).arrived !== undefined;
}

export async function findPruneFault() {
  const bucket = await getBucket();
  return bucket && (await getProgress(bucket)).pruneFault;
}

/** Stores `backupFaults.bucket` with the bucket's settings, which outlast a restore and go with the bucket. */
export async function storeBucketFault() {
  const fault = backupFaults.bucket;
  if (fault?.message === (await getBucket())?.fault?.message) return;
  await change(COMMAND, (transaction) =>
    updateService(transaction, BUCKET, (bucket) => ({ ...bucket, fault })),
  );
}

export async function loadBucketFault() {
  backupFaults.bucket = (await getBucket())?.fault;
}
