// Sends a fresh backup to the bucket each day, and whenever one is asked for.
import pLimit from "p-limit";
import { kept } from "~db/store";
import { HOUR_MS, isWithinLast, today } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { log } from "~/lib/runtime/log.server";
import {
  backupFaults,
  backupsStopped,
  describeBackupError,
  openNewBackup,
  recordBackupFault,
} from "../backup.server";
import { checksumOf } from "../files.server";
import { keyOf, parseKey } from "./keys";
import { listSent } from "./offsite.server";
import {
  getProgress,
  getRequest,
  requestBackup,
  storeBucketFault,
  storedProgress,
  type Progress,
  type Sent,
} from "./progress.server";
import { prune, purgeDeleted } from "./prune.server";
import { bodyOf, bucketError, CapError, s3Client } from "./s3.server";
import { checkAccess, getBucket, requireBucket, type Bucket } from "./settings.server";
import { isUntouched } from "./untouched.server";

/** Services cap or bill what is sent and read, so after this many failed transfers there is a pause before each. */
const QUICK_TRIES = 3;
const PAUSE_MS = 6 * HOUR_MS;

/** Another install's hidden versions take room too, and are left alone until an owner says that they are this site's. */
const ADOPT_ADVICE =
  "Önceki bir kurulumun yedeklerini 'Devral' ile devralırsanız onların silinmiş kopyaları da temizlenir";

const isOfToday = ({ key }: Sent) => parseKey(key)?.day === today();

const isCurrent = (sent: Sent, request: string) => sent.request === request && isOfToday(sent);

async function storeProgress(bucket: Bucket, changes: Partial<Progress>, signal: AbortSignal) {
  const progress = await getProgress(bucket);
  signal.throwIfAborted();
  await storedProgress.set({ ...progress, ...changes });
}

/** Never sends the server's daily file, which may be hours old, or be that of a site that has been replaced since. */
async function uploadFresh(bucket: Bucket, tries: NonNullable<Progress["tries"]>, signal: AbortSignal) {
  const { file, contents } = await openNewBackup();
  try {
    const body = await bodyOf(() => file.createReadStream({ start: 0, autoClose: false }));
    const { sha256 } = body;
    const unchecked = { key: keyOf(bucket.folder, contents, sha256), sha256, request: tries.request };
    // Stored first, because the file may arrive although the answer doesn't.
    await storeProgress(bucket, { unchecked, tries }, signal);
    await s3Client(bucket, signal).put(unchecked.key, body);
    return unchecked;
  } finally {
    await file.close();
  }
}

async function readBack(bucket: Bucket, { key, sha256 }: Sent, signal: AbortSignal) {
  const s3 = s3Client(bucket, signal);
  if ((await checksumOf(s3.get(key))) === sha256) return;
  await s3.delete(key);
  throw bucketError("Depoya yazılan yedek aynı haliyle okunamadı");
}

async function send(bucket: Bucket, request: string, signal: AbortSignal) {
  const { unchecked, tries: earlier } = await getProgress(bucket);
  const failed = earlier?.request === request && backupFaults.bucket ? earlier : { count: 0, at: 0 };
  if (failed.count >= QUICK_TRIES && isWithinLast(PAUSE_MS, failed.at)) return;

  // This comes first, so that a bucket that can't be reached costs neither a backup nor a try.
  const listed = await listSent(signal, bucket);
  const waiting = listed.some(({ name }) => name === unchecked?.key) ? unchecked : undefined;
  const tries = { count: failed.count + 1, at: Date.now(), request };
  let sent: Sent;
  if (waiting && isCurrent(waiting, request)) {
    await storeProgress(bucket, { tries }, signal);
    sent = waiting;
  } else {
    // A bucket that is full of hidden files would take nothing.
    await purgeDeleted(bucket, signal);
    sent = await uploadFresh(bucket, tries, signal).catch((error: unknown) => {
      const mayAdopt = error instanceof CapError && listed.some(({ isOwn }) => !isOwn);
      throw mayAdopt ? bucketError(`${error.message}. ${ADOPT_ADVICE}`) : error;
    });
    // Nothing is pruned while reading fails, so these would pile up.
    if (waiting && isOfToday(waiting)) await s3Client(bucket, signal).delete(waiting.key);
  }
  await readBack(bucket, sent, signal);

  // Old backups are deleted only after the new one has been read back whole. It has arrived even if they can't be.
  const pruneFault = await prune(bucket, sent.key, signal).then(() => undefined, describeBackupError);
  await storeProgress(bucket, { arrived: sent, unchecked: undefined, tries: undefined, pruneFault }, signal);
  delete backupFaults.bucket;
  log.info({ key: sent.key, pruneFault }, "backup sent");
}

async function sendIfDue(request: string, signal: AbortSignal) {
  if (!(await getBucket())) return void delete backupFaults.bucket;
  const bucket = await requireBucket();
  if (await isUntouched()) {
    // Its backup would be the newest in the bucket, ahead of the one that a new server is there to restore. A failure
    // from before a restore can then only be ended by a trial.
    if (backupFaults.bucket) await checkAccess(bucket, signal);
    return void delete backupFaults.bucket;
  }
  const { arrived } = await getProgress(bucket);
  if (backupFaults.bucket || !arrived || !isCurrent(arrived, request)) await send(bucket, request, signal);
}

const queue = pLimit(1);
const latestRun = kept(() => ({ request: "", canceller: new AbortController() }));

export const isSending = () => queue.activeCount > 0;

/** Does nothing once today's backup, and any that was asked for, has arrived. After a failure, a later call tries again. */
export function sendDueBackup() {
  const stopped = backupsStopped();
  return queue(async () => {
    if (stopped.aborted) return;
    const run = Object.assign(latestRun(), { request: await getRequest(), canceller: new AbortController() });
    const signal = AbortSignal.any([stopped, run.canceller.signal]);
    try {
      await sendIfDue(run.request, signal);
    } catch (error) {
      if (signal.aborted) return;
      log.error({ cause: String(error) }, "backup not sent");
      recordBackupFault("bucket", error);
    }
    if (!stopped.aborted) await storeBucketFault();
  }).catch((error: unknown) => void reportError(error));
}

/** For a request that the command has stored. */
export async function sendIfRequested() {
  if ((await getRequest()) !== latestRun().request) await sendDueBackup();
}

/** Returns once the request is stored. The screen tells how sending ends. */
export async function startSending() {
  await requestBackup();
  void sendDueBackup();
}

/** Nothing more goes to a bucket that has been changed or removed. */
export const cancelSending = () => latestRun().canceller.abort();
