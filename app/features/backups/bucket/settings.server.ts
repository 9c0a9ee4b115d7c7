// Where backups are sent.
import { hash } from "node:crypto";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { db } from "~db/connection";
import { requireOwner, type Confirm } from "~/features/admins/admins.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { putNote, readNote } from "~/features/notes/notes.server";
import { putSecret, readSecret, removeSecret, secretChange } from "~/features/notes/secrets.server";
import { MAX_NAME_CHARS, MAX_TEXT_CHARS, PATIENCE_MS } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { today } from "~/lib/input/days";
import { anyText, differences, validate, webAddress } from "~/lib/input/validation.server";
import { newId } from "~/lib/runtime/random.server";
import { BUCKET_LABELS as LABELS, BUCKET_TITLE, type BucketAccess } from "./bucket";
import { bucketError, deleteObject, getObject, listObjects, putObject } from "./s3.server";

export const BUCKET_NOTE = "bucket";
/** Everything that Makara puts in a bucket is under this. */
export const PREFIX = "makara/";

export interface StoredBucket extends Omit<BucketAccess, "secret"> {
  /** This site writes only here. A new or restored site gets a new one, so it can't touch what the earlier site sent. */
  folder: string;
  /** Earlier sites' folders that an owner has told this one to prune as its own. */
  adopted: string[];
  /** A daily backup from before this is the replaced site's, and isn't sent as this one's. */
  restoredAt?: number;
}

export const newFolder = () => ({ folder: `${today()}-${newId().slice(0, 8)}`, adopted: [] });

/** Without a `secret`, it can't be used. */
export async function getBucket(reader = db) {
  const stored = await readNote<StoredBucket>(BUCKET_NOTE, reader);
  return stored && { ...stored, secret: await readSecret("bucketKey", stored.address, reader) };
}

const word = (label: string, pattern: RegExp, maxChars = MAX_NAME_CHARS) =>
  anyText(label, maxChars)
    .trim()
    .regex(pattern, {
      error: ({ input }) =>
        `${label} ${input ? "boşluk, Türkçe harf ya da özel işaret içeremez" : "gerekli"}`,
    });

const schema = z.object({
  address: webAddress(LABELS.address),
  bucketName: word(LABELS.bucketName, /^\w[\w.-]*$/),
  region: word(LABELS.region, /^[\w-]*$/),
  keyId: word(LABELS.keyId, /^[!-~]+$/),
  secret: word(LABELS.secret, /^[!-~]*$/, MAX_TEXT_CHARS),
});

/** The bucket as it would be with what was typed. An empty secret means the one that is stored for that address. */
async function withTyped(input: unknown): Promise<BucketAccess> {
  const typed = validate(schema, input);
  // Services' own pages show the address with the bucket's name before or after it.
  const { protocol, host } = new URL(typed.address);
  const hasName =
    host.startsWith(`${typed.bucketName}.`) && host.split(".").length > 3 && typed.bucketName !== "s3";
  const address = `${protocol}//${hasName ? host.slice(typed.bucketName.length + 1) : host}`;
  const secret = typed.secret || (await readSecret("bucketKey", address));
  if (!secret) throw fieldError("secret", `${LABELS.secret} gerekli`);
  return { ...typed, address, secret };
}

/** Writes, reads, lists and deletes a small file, and saves nothing. */
export async function tryBucket(input: unknown) {
  const [bucket, signal] = [await withTyped(input), AbortSignal.timeout(2 * PATIENCE_MS)];
  const [key, content] = [`${PREFIX}deneme-${newId()}.txt`, newId()];
  await putObject(
    bucket,
    key,
    { open: () => Readable.from([content]), size: content.length, sha256: hash("sha256", content) },
    signal,
  );
  try {
    await listObjects(bucket, key, signal);
    if ((await text(getObject(bucket, key, signal))) !== content)
      throw bucketError("Kovaya yazılan dosya aynı haliyle okunamadı");
  } finally {
    await deleteObject(bucket, key, signal);
  }
}

const ITEM = { kind: "site", id: "site", name: `${BUCKET_TITLE} ayarı`, action: "changed" } as const;

export async function saveBucket(actor: Actor, input: unknown, confirm: Confirm) {
  requireOwner(actor);
  const { secret, ...typed } = await withTyped(input);
  await confirm();
  await change(actor, async ({ writer, record }) => {
    const { secret: before, ...stored } = (await getBucket(writer)) ?? { ...newFolder(), secret: undefined };
    await putNote(writer, BUCKET_NOTE, { ...stored, ...typed } satisfies StoredBucket);
    await putSecret(writer, "bucketKey", typed.address, secret);
    const key = secretChange("secret", before, secret);
    const to = { ...differences(stored, typed), ...key.to };
    if (Object.keys(to).length > 0)
      record({ ...ITEM, from: { ...stored, ...key.from }, to, invalidates: [] });
  });
}

/** What is in the bucket stays there. */
export async function removeBucket(actor: Actor, confirm: Confirm) {
  requireOwner(actor);
  await confirm();
  await change(actor, async ({ writer, record }) => {
    const stored = await getBucket(writer);
    await putNote(writer, BUCKET_NOTE);
    await removeSecret(writer, "bucketKey");
    if (stored)
      record({ ...ITEM, from: { bucketName: stored.bucketName }, to: { bucketName: "" }, invalidates: [] });
  });
}

export async function adoptFolder(actor: Actor, folder: string, confirm: Confirm) {
  requireOwner(actor);
  await confirm();
  await change(actor, async ({ writer, record }) => {
    const stored = await readNote<StoredBucket>(BUCKET_NOTE, writer);
    if (!stored || stored.adopted.includes(folder)) return;
    await putNote(writer, BUCKET_NOTE, { ...stored, adopted: [...stored.adopted, folder] });
    record({ ...ITEM, from: { adopted: "" }, to: { adopted: folder }, invalidates: [] });
  });
}
