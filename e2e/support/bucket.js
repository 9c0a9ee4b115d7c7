// Stands in for an S3 service, as SeaweedFS and rclone answer. `npm run try:bucket` has a real one, which checks signatures too.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { PROOF } from "./panel.js";

export const BACKUPS = "/admin/settings/backup";
export const ACCESS = { bucketName: "yedekler", keyId: "makara-kimlik", secret: "gizli/anahtar+0123456789" };

export async function startBucket() {
  /** `fault` is an error's code, or "corrupt". */
  const bucket = { objects: new Map(), fault: undefined };
  const server = createServer(async (req, res) => {
    const { pathname, searchParams } = new URL(req.url, "http://s3");
    const [key, body] = [pathname.replace(/^\/\w+\/?/, ""), await buffer(req)];
    const refuse = (status, code) =>
      res.writeHead(status).end(`<?xml version="1.0"?><Error><Code>${code}</Code></Error>`);
    if (!req.headers.authorization.includes(`Credential=${ACCESS.keyId}/`))
      return refuse(403, "InvalidAccessKeyId");
    if (!pathname.startsWith(`/${ACCESS.bucketName}`)) return refuse(404, "NoSuchBucket");
    if (bucket.fault && bucket.fault !== "corrupt") return refuse(403, bucket.fault);
    if (req.method === "PUT")
      bucket.objects.set(key, bucket.fault ? Buffer.concat([body, Buffer.of(0)]) : body);
    if (req.method === "DELETE") bucket.objects.delete(key);
    if (req.method !== "GET") return res.end();
    if (key) return bucket.objects.has(key) ? res.end(bucket.objects.get(key)) : refuse(404, "NoSuchKey");
    const keys = [...bucket.objects.keys()]
      .sort()
      .filter(
        (key) => key.startsWith(searchParams.get("prefix")) && key > (searchParams.get("start-after") ?? ""),
      );
    const entry = (key) =>
      `<Contents><Key>${key}</Key><Size>${bucket.objects.get(key).length}</Size><LastModified>2027-04-10T00:00:00.000Z</LastModified></Contents>`;
    res.end(
      `<ListBucketResult><IsTruncated>${keys.length > 10}</IsTruncated>${keys.slice(0, 10).map(entry).join("")}</ListBucketResult>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(bucket, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}

export const connectBucket = (panel, address, fields) =>
  panel.post(`${BACKUPS}/bucket`, { address, ...ACCESS, ...PROOF, ...fields });

/** Restores through the panel, and returns the words of the page that tells how it ended. */
export async function restoreInPanel(panel, name, proof = PROOF) {
  const started = await panel.post(`${BACKUPS}/restore?name=${name}`, proof);
  if (started.status !== 303) return started.words;
  if (!started.location.includes("/job")) return (await panel.follow(started)).words;
  for (;;) {
    const job = await panel.get(`${BACKUPS}/job`);
    if (job.status === 303) return (await panel.follow(job)).words;
    if (job.words.includes("geri yüklenmedi")) return job.words;
    await sleep(50);
  }
}
