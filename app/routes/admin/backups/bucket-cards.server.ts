import { backupFaults } from "~/features/backups/backup.server";
import { listSent } from "~/features/backups/bucket/offsite.server";
import { getBucket } from "~/features/backups/bucket/settings.server";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";

/** Short, because the rest of the screen is needed most when the bucket doesn't respond. */
const LIST_TIMEOUT_MS = 4000;

export async function loadBucket() {
  const bucket = await getBucket();
  if (!bucket) return undefined;
  const shown = { name: bucket.bucketName, sent: [], fault: backupFaults.bucket?.message };
  return listSent(AbortSignal.timeout(LIST_TIMEOUT_MS)).then(
    (sent) => ({ ...shown, sent }),
    (error: unknown) => ({ ...shown, fault: `${reportNonDatabaseError(error).message}.` }),
  );
}
