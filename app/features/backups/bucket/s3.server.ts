// The few calls of S3's API that backups need. Files are streamed both ways.
import { createHash, hash } from "node:crypto";
import { once } from "node:events";
import { request as requestHttp, type IncomingMessage } from "node:http";
import { request as requestHttps } from "node:https";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { AwsV4Signer } from "aws4fetch";
import { readStart } from "~/lib/http/fetch.server";
import { KB } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { log } from "~/lib/runtime/log.server";
import { BUCKET_LABELS, type BucketAccess } from "./bucket";

/** A transfer may take as long as it keeps moving. */
const SILENCE_MS = 60_000;

/** By S3's error codes. The service's own sentences are never passed on. */
const REASONS: [RegExp, string][] = [
  [/InvalidAccessKeyId/, `Servis bu '${BUCKET_LABELS.keyId}' değerini tanımıyor`],
  [/SignatureDoesNotMatch/, `'${BUCKET_LABELS.secret}' ya da '${BUCKET_LABELS.region}' hatalı`],
  [/NoSuchBucket|InvalidBucketName/, "Bu adda bir depo yok. Önce servisin sayfasında oluşturun"],
  [/NoSuchKey/, "Bu yedek artık depoda yok"],
  [/RequestTimeTooSkewed/, "Sunucunuzun saati yanlış olduğu için servis isteği kabul etmedi"],
  [
    /Redirect|AuthorizationHeaderMalformed|Region|LocationConstraint/,
    `Depo başka bir bölgede. '${BUCKET_LABELS.address}' ve '${BUCKET_LABELS.region}' alanlarını denetleyin`,
  ],
  [
    /AccessDenied|AllAccessDisabled|Unauthorized/,
    "Anahtarın bu depoda okuma, yazma, listeleme ve silme izni yok",
  ],
  [/EntityTooLarge/, "Yedek, servisin tek dosya için kabul ettiğinden büyük"],
];

/** The service knows the key, but the account has used up what it may store or download. */
export class CapError extends AppError {}

/** Backblaze B2 answers "AccessDenied" at its caps, and only its sentence tells which one it is. */
function capReached(code: string, sentence: string) {
  if (/(download|transaction).*cap exceeded/i.test(sentence))
    return "Servisteki günlük indirme ya da işlem sınırınız dolmuş. Servisin sayfasında sınırı yükseltin ya da yarını bekleyin";
  if (/cap exceeded/i.test(sentence) || /Quota|Storage.*(Full|Exceeded)|Cap.*Exceeded/.test(code))
    return "Servisteki yeriniz dolmuş. Servisin sayfasında yer açın ya da sınırı yükseltin";
}

export const bucketError = (message: string) => new AppError("upstream", message);

function throwCutOff(): never {
  throw bucketError(
    "Depoya ulaşılamadı ya da bağlantı koptu. Servisin adresini ve sunucunun bağlantısını denetleyin",
  );
}

/** Most services have the region in their address, as in s3.eu-central-1.amazonaws.com. */
const regionOf = ({ address, region }: BucketAccess) =>
  region ||
  (/\.r2\.cloudflarestorage\.com/.test(address)
    ? "auto"
    : /[/.]s3[.-]([a-z]{2}-[a-z-]+(?:-\d+)?)\./.exec(address)?.[1]) ||
  "us-east-1";

/** Reads a file once for what a PUT has to say of it beforehand. `open` gives its bytes from the start. */
export async function bodyOf(open: () => Readable) {
  const sha256 = createHash("sha256");
  const md5 = createHash("md5");
  let size = 0;
  for await (const chunk of open()) {
    sha256.update(chunk);
    md5.update(chunk);
    size += chunk.length;
  }
  return { open, size, sha256: sha256.digest("hex"), md5: md5.digest("base64") };
}

const valueIn = (xml: string, tag: string) => new RegExp(`<${tag}>([^<]*)<`).exec(xml)?.[1];

interface Call {
  method?: string;
  key?: string;
  query?: Record<string, string>;
  body?: Awaited<ReturnType<typeof bodyOf>>;
  signal: AbortSignal;
}

/** Follows no redirect, so nothing that is signed goes to another address. */
async function call(bucket: BucketAccess, { method = "GET", key, query, body, signal }: Call) {
  const url = new URL(`${bucket.address}/${bucket.bucketName}${key ? `/${key}` : ""}`);
  url.search = String(new URLSearchParams(query));
  const signed = await new AwsV4Signer({
    method,
    url: url.href,
    accessKeyId: bucket.keyId,
    secretAccessKey: bucket.secret,
    service: "s3",
    region: regionOf(bucket),
    // With Object Lock, a PUT is refused unless it has the MD5.
    headers: {
      "x-amz-content-sha256": body?.sha256 ?? hash("sha256", ""),
      ...(body && { "content-md5": body.md5 }),
    },
  }).sign();
  const headers = { ...Object.fromEntries(signed.headers), ...(body && { "content-length": body.size }) };
  const request = (url.protocol === "https:" ? requestHttps : requestHttp)(url, {
    method,
    headers,
    signal,
    agent: false,
    timeout: SILENCE_MS,
  });
  // A later failure is thrown to the reader of the response.
  request.on("timeout", () => request.destroy()).on("error", () => {});
  const source = body?.open() ?? Readable.from([]);
  source.on("error", () => request.destroy()).pipe(request);
  request.on("close", () => source.destroy());
  const [response] = (await once(request, "response").catch(throwCutOff)) as [IncomingMessage];
  const { statusCode: status = 0 } = response;
  if (status < 300) return response;

  const xml = String(await readStart(response, 4 * KB).catch(() => ""));
  request.destroy();
  const code = /<Code>(\w+)/.exec(xml)?.[1] ?? "";
  const cap = capReached(code, valueIn(xml, "Message") ?? "");
  if (cap) throw new CapError("upstream", cap);
  // An address that ends in another bucket's name makes ours a file in that one.
  const cause = code === "NoSuchKey" && !key ? "NoSuchBucket" : code;
  const reason = REASONS.find(([pattern]) => pattern.test(cause))?.[1];
  throw bucketError(
    reason ??
      (status >= 500
        ? `Servis şu an yanıt veremiyor (${status})`
        : `Servis isteği kabul etmedi (${code || status}). Adresin bir S3 adresi olduğunu denetleyin`),
  );
}

/** By key, the versions that no listing shows: all of a deleted file's, with its markers, and an overwritten one's. */
async function listHidden(bucket: BucketAccess, prefix: string, signal: AbortSignal) {
  const hidden = new Map<string, { versionId: string; isMarker: boolean }[]>();
  for (let after = {}; ;) {
    const response = await call(bucket, { query: { versions: "", prefix, ...after }, signal });
    const xml = await text(response).catch(throwCutOff);
    for (const [entry, tag] of xml.matchAll(/<(Version|DeleteMarker)>.*?<\/\1>/gs)) {
      const key = valueIn(entry, "Key") ?? "";
      const versionId = valueIn(entry, "VersionId");
      const isMarker = tag === "DeleteMarker";
      if (!versionId || (!isMarker && valueIn(entry, "IsLatest") !== "false")) continue;
      hidden.set(key, [...(hidden.get(key) ?? []), { versionId, isMarker }]);
    }
    const next = {
      "key-marker": valueIn(xml, "NextKeyMarker") ?? "",
      "version-id-marker": valueIn(xml, "NextVersionIdMarker") ?? "",
    };
    if (valueIn(xml, "IsTruncated") !== "true" || isDeepStrictEqual(next, after)) return hidden;
    after = next;
  }
}

/** The calls on one bucket. `signal` cancels any of them. */
export const s3Client = (bucket: BucketAccess, signal: AbortSignal) => ({
  /** In one request, so a backup can be no larger than the service takes at once: 5 GB at Amazon S3. */
  async put(key: string, body: NonNullable<Call["body"]>) {
    (await call(bucket, { method: "PUT", key, body, signal })).resume();
  },

  async *get(key: string): AsyncGenerator<Buffer> {
    const response = await call(bucket, { key, signal });
    try {
      yield* response;
    } catch {
      throwCutOff();
    }
  },

  /** Returns whether it has only hidden the file, as a bucket with versions does until `purgeHidden`. */
  async delete(key: string) {
    const response = await call(bucket, { method: "DELETE", key, signal });
    return response.resume().headers["x-amz-delete-marker"] === "true";
  },

  /**
   * Deletes hidden versions for good, as far as the service lets it, and returns whether it could list them. Some services
   * have no versions to list, and Object Lock refuses until its time is up, so neither is a failure. At Amazon S3, the
   * key needs s3:ListBucketVersions and s3:DeleteObjectVersion.
   */
  async purgeHidden(prefix: string, isOurs: (key: string) => boolean) {
    const hidden = await listHidden(bucket, prefix, signal).catch(() => undefined);
    for (const [key, versions] of hidden ?? []) {
      if (!isOurs(key)) continue;
      // Markers go last, because a version that stays would show again without its marker.
      versions.sort((a, b) => Number(a.isMarker) - Number(b.isMarker));
      try {
        for (const { versionId } of versions)
          (await call(bucket, { method: "DELETE", key, query: { versionId }, signal })).resume();
      } catch (error) {
        if (signal.aborted) break;
        log.info({ key, cause: String(error) }, "hidden version stays in the bucket");
      }
    }
    return hidden !== undefined;
  },

  /** Every object whose key begins with `prefix`. Our own keys need no unescaping. */
  async list(prefix: string) {
    const objects: { key: string; size: number }[] = [];
    for (let isTruncated = true; isTruncated;) {
      const after = objects.at(-1)?.key;
      const response = await call(bucket, {
        query: { "list-type": "2", prefix, ...(after && { "start-after": after }) },
        signal,
      });
      const xml = await text(response).catch(throwCutOff);
      if (!xml.includes("<ListBucketResult")) throw bucketError("Bu adreste bir S3 servisi yok");
      for (const entry of xml.split("<Contents>").slice(1))
        objects.push({
          key: valueIn(entry, "Key") ?? "",
          size: Number(valueIn(entry, "Size")),
        });
      isTruncated = valueIn(xml, "IsTruncated") === "true" && objects.at(-1)?.key !== after;
    }
    return objects;
  },
});
