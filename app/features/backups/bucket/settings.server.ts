// The settings of the bucket that backups are sent to.
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { requireOwner, type Confirm } from "~/features/admins/admins.server";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import {
  loadService,
  removeService,
  saveService,
  tryService,
  updateService,
  type Service,
  type TypedService,
} from "~/features/services/services.server";
import { MAX_NAME_CHARS, MAX_TEXT_CHARS, REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { today } from "~/lib/input/days";
import { anyText, webAddress } from "~/lib/input/validation.server";
import { newId } from "~/lib/runtime/random.server";
import { BUCKET_LABELS as LABELS, BUCKET_TITLE, type BucketAccess } from "./bucket";
import { PREFIX } from "./keys";
import { bodyOf, bucketError, CapError, s3Client } from "./s3.server";

const newFolder = () => `${today()}-${newId().slice(0, 8)}`;

const storedSchema = z.object({
  address: z.string().default(""),
  bucketName: z.string().default(""),
  region: z.string().default(""),
  keyId: z.string().default(""),
  /** This site writes only here. A new or restored site gets a new one, so it can't touch what the earlier site sent. */
  folder: z.string().default(newFolder),
  /** Earlier sites' folders that an owner has told this one to prune as its own. */
  adopted: z.array(z.string()).default([]),
  /** Why sending last failed, until a backup arrives. */
  fault: z.object({ message: z.string(), at: z.number() }).optional(),
});

export type BucketSettings = z.output<typeof storedSchema>;
export type Bucket = BucketSettings & { secret: string };

export const isOwnFolder = (bucket: BucketSettings, folder: string) =>
  folder === bucket.folder || bucket.adopted.includes(folder);

const word = (label: string, pattern: RegExp, maxChars = MAX_NAME_CHARS) =>
  anyText(label, maxChars)
    .trim()
    .regex(pattern, {
      error: ({ input }) =>
        `${label} ${input ? "boşluk, Türkçe harf ya da özel işaret içeremez" : "gerekli"}`,
    });

/** Services' own pages show the address with the bucket's name before or after it. Any other path is the service's. */
function withoutBucketName(address: string, bucketName: string) {
  const { protocol, host, pathname } = new URL(address);
  // "s3" is a part of the address itself, as in s3.amazonaws.com and Supabase's /storage/v1/s3.
  const name = bucketName === "s3" ? undefined : bucketName;
  const hasName = name && host.startsWith(`${name}.`) && host.split(".").length > 3;
  const path = pathname.split("/").filter(Boolean);
  while (name && path.at(-1) === name) path.pop();
  return [`${protocol}//${hasName ? host.slice(name.length + 1) : host}`, ...path].join("/");
}

export const BUCKET: Service<BucketSettings> = {
  name: "bucket",
  title: BUCKET_TITLE,
  keyField: { name: "secret", label: LABELS.secret },
  storedSchema,
  formSchema: z
    .object({
      address: webAddress(LABELS.address),
      bucketName: word(LABELS.bucketName, /^\w[\w.-]*$/),
      region: word(LABELS.region, /^[\w-]*$/),
      keyId: word(LABELS.keyId, /^[!-~]+$/),
      secret: word(LABELS.secret, /^[!-~]*$/, MAX_TEXT_CHARS),
    })
    .transform(({ secret, ...typed }) => ({
      key: secret,
      settings: { ...typed, address: withoutBucketName(typed.address, typed.bucketName) },
    })),
  addressOf: ({ address }) => address,
  historyOf: ({ address, bucketName, region, keyId, adopted }) => ({
    address,
    bucketName,
    region,
    keyId,
    adopted: adopted.join(", "),
  }),
};

/** Undefined if none is connected. Without a `secret`, it can't be used. */
export async function getBucket() {
  const { settings, key, isSaved } = await loadService(BUCKET);
  return isSaved ? { ...settings, secret: key } : undefined;
}

export async function requireBucket(): Promise<Bucket> {
  const bucket = await getBucket();
  if (!bucket?.secret)
    throw new AppError("conflict", "Deponun gizli anahtarı yedeklere girmediği için yeniden yazılmalı");
  return { ...bucket, secret: bucket.secret };
}

export const isTrialKey = (key: string) => /^makara\/deneme-[\w-]+\.txt$/.test(key);

/** Lists, writes, reads and deletes a small file. */
export async function checkAccess(bucket: BucketAccess, stopped?: AbortSignal) {
  const timeout = AbortSignal.timeout(2 * REQUEST_TIMEOUT_MS);
  const s3 = s3Client(bucket, stopped ? AbortSignal.any([stopped, timeout]) : timeout);
  const key = `${PREFIX}deneme-${newId()}.txt`;
  const content = newId();
  await s3.list(key);
  await s3.put(key, await bodyOf(() => Readable.from([content])));
  try {
    if ((await text(s3.get(key))) !== content)
      throw bucketError("Depoya yazılan dosya aynı haliyle okunamadı");
  } finally {
    await s3.delete(key);
    await s3.purgeHidden(key, isTrialKey);
  }
}

export const tryBucket = (actor: Actor, typed: TypedService) =>
  tryService(actor, BUCKET, typed, ({ settings, key }) => checkAccess({ ...settings, secret: key }));

export async function saveBucket(actor: Actor, typed: TypedService, confirm: Confirm) {
  await tryBucket(actor, typed).catch((error: unknown) => {
    // The key works, and a new server must be able to restore from a full bucket. Sending will name the cap.
    if (!(error instanceof CapError)) throw error;
  });
  // Confirming spends a code, so it comes only after the key has been found to work.
  await confirm();
  await saveService(actor, BUCKET, typed);
}

/** Disconnects the bucket, and deletes nothing in it. */
export async function removeBucket(actor: Actor, confirm: Confirm) {
  requireOwner(actor);
  await confirm();
  await removeService(actor, BUCKET);
}

export async function adoptFolder(actor: Actor, folder: string, confirm: Confirm) {
  requireOwner(actor);
  await confirm();
  await change(actor, (transaction) =>
    updateService(transaction, BUCKET, (bucket) => ({
      ...bucket,
      adopted: [...new Set([...bucket.adopted, folder])],
    })),
  );
}

/** Gives a site that is being restored a folder of its own in the bucket. */
export const startNewFolder = (transaction: Change) =>
  updateService(transaction, BUCKET, (bucket) => ({
    ...bucket,
    folder: newFolder(),
    adopted: [],
  }));
