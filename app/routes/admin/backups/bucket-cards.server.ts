import { backupFaults } from "~/features/backups/backup.server";
import { listSent } from "~/features/backups/bucket/offsite.server";
import { getProgress } from "~/features/backups/bucket/progress.server";
import { isSending } from "~/features/backups/bucket/send.server";
import { getBucket } from "~/features/backups/bucket/settings.server";
import { isUntouched } from "~/features/backups/bucket/untouched.server";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";

/** Short, because the rest of the screen is needed most when the bucket doesn't respond. */
const LIST_TIMEOUT_MS = 4000;

export async function loadBucket() {
  const bucket = await getBucket();
  if (!bucket) return undefined;
  const untouched = await isUntouched();
  // Read before the rest, so that a sending that has ended is shown with its result.
  const shown = { name: bucket.bucketName, isUntouched: untouched, isSending: isSending() && !untouched };
  let fault = backupFaults.bucket && `Yedek uzak depoya gönderilemiyor: ${backupFaults.bucket.message}`;
  const { arrived, pruneFault } = await getProgress(bucket);
  const sent = await listSent(AbortSignal.timeout(LIST_TIMEOUT_MS)).catch((error: unknown) => {
    fault = `${reportNonDatabaseError(error).message}.`;
    return [];
  });
  return { ...shown, sent, fault, pruneFault, arrived: sent.find(({ name }) => name === arrived?.key) };
}
