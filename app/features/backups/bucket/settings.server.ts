// The settings of the bucket that backups are sent to.
import { hash } from "node:crypto";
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
import { today } from "~/lib/input/days";
import { anyText, webAddress } from "~/lib/input/validation.server";
import { newId } from "~/lib/runtime/random.server";
import { BUCKET_LABELS as LABELS, BUCKET_TITLE, type BucketAccess } from "./bucket";
import { bucketError, s3Client } from "./s3.server";

/** Everything that Makara puts in a bucket is under this. */
export const PREFIX = "makara/";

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
  /** A daily backup from before this is the replaced site's, and isn't sent as this one's. */
  restoredAt: z.number().optional(),
});

const word = (label: string, pattern: RegExp, maxChars = MAX_NAME_CHARS) =>
  anyText(label, maxChars)
    .trim()
    .regex(pattern, {
      error: ({ input }) =>
        `${label} ${input ? "boşluk, Türkçe harf ya da özel işaret içeremez" : "gerekli"}`,
    });

/** Services' own pages show the address with the bucket's name before or after it. */
function withoutBucketName(address: string, bucketName: string) {
  const { protocol, host } = new URL(address);
  const hasName = host.startsWith(`${bucketName}.`) && host.split(".").length > 3 && bucketName !== "s3";
  return `${protocol}//${hasName ? host.slice(bucketName.length + 1) : host}`;
}

export const BUCKET: Service<z.output<typeof storedSchema>> = {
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

/** Writes, reads, lists and deletes a small file. */
async function checkAccess(bucket: BucketAccess) {
  const s3 = s3Client(bucket, AbortSignal.timeout(2 * REQUEST_TIMEOUT_MS));
  const key = `${PREFIX}deneme-${newId()}.txt`;
  const content = newId();
  const sha256 = hash("sha256", content);
  await s3.put(key, { open: () => Readable.from([content]), size: content.length, sha256 });
  try {
    await s3.list(key);
    if ((await text(s3.get(key))) !== content)
      throw bucketError("Kovaya yazılan dosya aynı haliyle okunamadı");
  } finally {
    await s3.delete(key);
  }
}

export const tryBucket = (actor: Actor, typed: TypedService) =>
  tryService(actor, BUCKET, typed, ({ settings, key }) => checkAccess({ ...settings, secret: key }));

export async function saveBucket(actor: Actor, typed: TypedService, confirm: Confirm) {
  // Confirming spends a code, so it comes only after the form has been found valid.
  await tryService(actor, BUCKET, typed, () => confirm());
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
    restoredAt: Date.now(),
  }));
