// Which of a site's backups stay in the bucket, and deleting the others.
import { monthOf } from "~/lib/input/days";
import { DAILY_BACKUPS_KEPT } from "../backup";
import { LATEST_BACKUPS_KEPT, MONTHLY_BACKUPS_KEPT } from "./bucket";
import { parseKey, PREFIX } from "./keys";
import { listSent } from "./offsite.server";
import { bucketError, s3Client } from "./s3.server";
import { isOwnFolder, isTrialKey, type Bucket } from "./settings.server";

/** Takes backups that are listed latest first. Days are counted, so that many backups of one day push no other day out. */
function surplusOf<Sent extends { day: string }>(backups: Sent[]) {
  const firstOfEach = (periodOf: (day: string) => string) => [
    ...new Map(backups.map((backup) => [periodOf(backup.day), backup])).values(),
  ];
  const kept = new Set([
    ...backups.slice(0, LATEST_BACKUPS_KEPT),
    ...firstOfEach((day) => day).slice(0, DAILY_BACKUPS_KEPT),
    ...firstOfEach(monthOf).slice(0, MONTHLY_BACKUPS_KEPT),
  ]);
  return backups.filter((backup) => !kept.has(backup));
}

/** Frees the room of this site's deleted backups and of trial files, where the bucket has only hidden them. */
export const purgeDeleted = (bucket: Bucket, signal: AbortSignal) =>
  s3Client(bucket, signal).purgeHidden(PREFIX, (key) => {
    const backup = parseKey(key);
    return backup ? isOwnFolder(bucket, backup.folder) : isTrialKey(key);
  });

/** `arrived` stays whatever its time, because the clock may have been set back. */
export async function prune(bucket: Bucket, arrived: string, signal: AbortSignal) {
  const own = (await listSent(signal, bucket)).filter(({ isOwn }) => isOwn);
  let isOnlyHidden = false;
  for (const { name } of surplusOf(own))
    if (name !== arrived) isOnlyHidden = await s3Client(bucket, signal).delete(name);
  if (!(await purgeDeleted(bucket, signal)) && isOnlyHidden)
    throw bucketError(
      "Depo silinen dosyaları gizleyip saklıyor ve bunlar listelenemedi. Anahtara sürümleri listeleme ve silme izni verin",
    );
}
