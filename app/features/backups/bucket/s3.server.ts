// The few calls of S3's API that backups need. Files are streamed both ways.
import { hash } from "node:crypto";
import { once } from "node:events";
import { request as requestHttp, type IncomingMessage } from "node:http";
import { request as requestHttps } from "node:https";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { AwsV4Signer } from "aws4fetch";
import { readStart } from "~/lib/http/fetch.server";
import { KB } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { BUCKET_LABELS, type BucketAccess } from "./bucket";

/** A transfer may take as long as it keeps moving. */
const SILENCE_MS = 60_000;

/** By S3's error codes. The service's own sentences are never passed on. */
const REASONS: [RegExp, string][] = [
  [/InvalidAccessKeyId/, `Servis bu '${BUCKET_LABELS.keyId}' değerini tanımıyor`],
  [/SignatureDoesNotMatch/, `'${BUCKET_LABELS.secret}' ya da '${BUCKET_LABELS.region}' hatalı`],
  [/NoSuchBucket|InvalidBucketName/, "Bu adda bir kova yok. Önce servisin sayfasında oluşturun"],
  [/NoSuchKey/, "Bu yedek artık kovada yok"],
  [/RequestTimeTooSkewed/, "Sunucunuzun saati yanlış olduğu için servis isteği kabul etmedi"],
  [
    /Redirect|AuthorizationHeaderMalformed|Region|LocationConstraint/,
    `Kova başka bir bölgede. '${BUCKET_LABELS.address}' ve '${BUCKET_LABELS.region}' alanlarını denetleyin`,
  ],
  [
    /AccessDenied|AllAccessDisabled|Unauthorized/,
    "Anahtarın bu kovada okuma, yazma, listeleme ve silme izni yok",
  ],
  [/Quota|Storage.*Full|Exceeded/, "Servisteki yeriniz dolmuş"],
  [/EntityTooLarge/, "Yedek, servisin tek dosya için kabul ettiğinden büyük"],
];

export const bucketError = (message: string) => new AppError("upstream", message);

function throwCutOff(): never {
  throw bucketError(
    "Kovaya ulaşılamadı ya da bağlantı koptu. Servisin adresini ve sunucunun bağlantısını denetleyin",
  );
}

/** Most services have the region in their address, as in s3.eu-central-1.amazonaws.com. */
const regionOf = ({ address, region }: BucketAccess) =>
  region ||
  (/\.r2\.cloudflarestorage\.com/.test(address)
    ? "auto"
    : /[/.]s3[.-]([a-z]{2}-[a-z-]+(?:-\d+)?)\./.exec(address)?.[1]) ||
  "us-east-1";

interface Call {
  method?: string;
  key?: string;
  query?: Record<string, string>;
  body?: { open(): Readable; size: number; sha256: string };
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
    headers: { "x-amz-content-sha256": body?.sha256 ?? hash("sha256", "") },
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

  const code = /<Code>(\w+)/.exec(String(await readStart(response, 4 * KB).catch(() => "")))?.[1] ?? "";
  request.destroy();
  const reason = REASONS.find(([pattern]) => pattern.test(code))?.[1];
  throw bucketError(
    reason ??
      (status >= 500
        ? `Servis şu an yanıt veremiyor (${status})`
        : `Servis isteği kabul etmedi (${code || status}). Adresin bir S3 adresi olduğunu denetleyin`),
  );
}

const valueIn = (xml: string, tag: string) => new RegExp(`<${tag}>([^<]*)<`).exec(xml)?.[1];

/** The calls on one bucket. `signal` cancels any of them. */
export const s3Client = (bucket: BucketAccess, signal: AbortSignal) => ({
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

  async delete(key: string) {
    (await call(bucket, { method: "DELETE", key, signal })).resume();
  },

  /** Every object whose key begins with `prefix`. Our own keys need no unescaping. */
  async list(prefix: string) {
    const objects: { key: string; size: number; at: number }[] = [];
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
          at: Date.parse(valueIn(entry, "LastModified") ?? ""),
        });
      isTruncated = valueIn(xml, "IsTruncated") === "true" && objects.at(-1)?.key !== after;
    }
    return objects;
  },
});
