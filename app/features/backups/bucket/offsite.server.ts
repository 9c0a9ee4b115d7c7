// Reading the backups that are in the bucket.
import type { Backup } from "../backup";
import { readContents } from "../manifest.server";
import { parseKey, PREFIX } from "./keys";
import { bucketError, s3Client } from "./s3.server";
import { isOwnFolder, requireBucket, type Bucket } from "./settings.server";

export const isBackupKey = (name: string) => parseKey(name) !== undefined;

/** The backups of every site in the bucket, the latest first. */
export async function listSent(signal: AbortSignal, given?: Bucket) {
  const bucket = given ?? (await requireBucket());
  const backups = (await s3Client(bucket, signal).list(PREFIX)).flatMap(({ key, size }) => {
    const backup = parseKey(key);
    return backup ? { ...backup, name: key, size, isOwn: isOwnFolder(bucket, backup.folder) } : [];
  });
  return backups.sort((a, b) => b.at - a.at);
}

export async function* downloadSent(name: string, signal: AbortSignal) {
  yield* s3Client(await requireBucket(), signal).get(name);
}

/** Undefined if the bucket no longer has it. Its `at` is always its manifest's. */
export async function findSent(name: string, signal: AbortSignal): Promise<Backup | undefined> {
  const found = (await listSent(signal)).find((sent) => sent.name === name);
  if (!found) return undefined;
  const contents = found.isDayOnly ? await readContents(downloadSent(name, signal)) : found;
  if (!contents) throw bucketError("Depodaki bu dosya bozuk ya da bir Makara yedeği değil");
  return { name, size: found.size, at: contents.at, counts: contents.counts };
}
