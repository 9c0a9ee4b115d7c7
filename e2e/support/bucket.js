// Stands in for an S3 service. e2e/try/bucket.js has a real one, which checks signatures too.
import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { PROOF } from "./panel.js";

export const BACKUPS = "/admin/settings/backup";
export const ACCESS = { bucketName: "yedekler", keyId: "makara-kimlik", secret: "gizli/anahtar+0123456789" };

const PAGE = 10;

const tags = (values) =>
  Object.entries(values)
    .map(([tag, value]) => `<${tag}>${value}</${tag}>`)
    .join("");

const refusal = (status, Code, Message = "") => ({ status, body: tags({ Error: tags({ Code, Message }) }) });

/**
 * Without options it answers as Cloudflare R2 does, which has no versions. `isVersioned` makes it answer as Backblaze B2
 * does. `path` is the path of its address, as Supabase has one.
 */
export async function startBucket({ isVersioned = false, path = "" } = {}) {
  let lastId = 0;
  const bucket = {
    /** The files that a listing shows, by key. */
    objects: new Map(),
    /** The versions that it doesn't show, the oldest first. One without a `body` is a delete marker. */
    hidden: [],
    /** An error's code, or "corrupt". */
    fault: undefined,
    /** Object Lock, with a retention that hasn't ended. */
    isLocked: false,
    /** The bytes that it stores at most, hidden ones included. */
    cap: Infinity,
    isDownloadCapped: false,
    mayListVersions: true,
    /** Each request, as in "PUT makara/a.txt". */
    requests: [],
    /** Is awaited before each answer, with the request. The connection is cut if it returns "cut". */
    beforeAnswer: undefined,
    storedBytes: () =>
      [...bucket.objects.values(), ...bucket.hidden.map(({ body }) => body ?? "")].reduce(
        (bytes, { length }) => bytes + length,
        0,
      ),
  };
  const hide = (key, body) => bucket.hidden.push({ key, body, id: `v${++lastId}` });

  function unlist(key) {
    if (isVersioned && bucket.objects.has(key)) hide(key, bucket.objects.get(key));
    bucket.objects.delete(key);
  }

  function put(key, body, md5) {
    if (bucket.isLocked && !md5) return refusal(400, "InvalidRequest", "Content-MD5 is required");
    if (md5 && md5 !== hash("md5", body, "base64")) return refusal(400, "BadDigest");
    if (bucket.storedBytes() + body.length > bucket.cap)
      return refusal(403, "AccessDenied", "Cannot upload files, storage cap exceeded.");
    unlist(key);
    bucket.objects.set(key, bucket.fault ? Buffer.concat([body, Buffer.of(0)]) : body);
  }

  function get(key) {
    if (bucket.isDownloadCapped)
      return refusal(
        403,
        "AccessDenied",
        "Cannot download file, download bandwidth or transaction (Class B) cap exceeded.",
      );
    return bucket.objects.has(key) ? { body: bucket.objects.get(key) } : refusal(404, "NoSuchKey");
  }

  function remove(key) {
    unlist(key);
    if (!isVersioned) return;
    hide(key);
    return { headers: { "x-amz-delete-marker": "true" } };
  }

  function removeVersion(key, id) {
    const version = bucket.hidden.find((version) => version.key === key && version.id === id);
    if (bucket.isLocked && (version?.body || id === "latest")) return refusal(403, "AccessDenied");
    if (id === "latest") bucket.objects.delete(key);
    bucket.hidden = bucket.hidden.filter((other) => other !== version);
    // A version shows again once nothing is newer.
    const newest = bucket.hidden.findLast((other) => other.key === key);
    if (!newest?.body || bucket.objects.has(key)) return;
    bucket.objects.set(key, newest.body);
    bucket.hidden = bucket.hidden.filter((other) => other !== newest);
  }

  function list({ prefix, "start-after": after = "" }) {
    const keys = [...bucket.objects.keys()].sort().filter((key) => key.startsWith(prefix) && key > after);
    const entry = (Key) =>
      tags({
        Contents: tags({
          Key,
          Size: bucket.objects.get(Key).length,
          LastModified: "2027-04-10T00:00:00.000Z",
        }),
      });
    const page = tags({ IsTruncated: keys.length > PAGE }) + keys.slice(0, PAGE).map(entry).join("");
    return { body: tags({ ListBucketResult: page }) };
  }

  function listVersions({ prefix, "key-marker": afterKey, "version-id-marker": afterId }) {
    if (!isVersioned) return refusal(501, "NotImplemented");
    if (!bucket.mayListVersions) return refusal(403, "AccessDenied");
    const latest = [...bucket.objects].map(([key, body]) => ({ key, body, id: "latest" }));
    const all = [...latest, ...bucket.hidden.toReversed()]
      .filter(({ key }) => key.startsWith(prefix))
      .sort((a, b) => a.key.localeCompare(b.key));
    const rest = all.slice(all.findIndex(({ key, id }) => key === afterKey && id === afterId) + 1);
    const entry = ({ key, id, body }) =>
      tags({
        [body ? "Version" : "DeleteMarker"]: tags({
          Key: key,
          VersionId: id,
          IsLatest: all.find((other) => other.key === key).id === id,
        }),
      });
    const last = rest.length > PAGE && rest[PAGE - 1];
    const head = tags({
      IsTruncated: Boolean(last),
      ...(last && { NextKeyMarker: last.key, NextVersionIdMarker: last.id }),
    });
    return { body: tags({ ListVersionsResult: head + rest.slice(0, PAGE).map(entry).join("") }) };
  }

  function answer({ method, headers }, { name, key, query, body }) {
    if (!headers.authorization.includes(`Credential=${ACCESS.keyId}/`))
      return refusal(403, "InvalidAccessKeyId");
    if (name !== ACCESS.bucketName) return refusal(404, "NoSuchBucket");
    if (bucket.fault && bucket.fault !== "corrupt") return refusal(403, bucket.fault);
    if (method === "PUT") return put(key, body, headers["content-md5"]);
    if (method === "DELETE") return query.versionId ? removeVersion(key, query.versionId) : remove(key);
    if (key) return get(key);
    return "versions" in query ? listVersions(query) : list(query);
  }

  const server = createServer(async (req, res) => {
    const { pathname, searchParams } = new URL(req.url, "http://s3");
    const body = await buffer(req).catch(() => undefined);
    if (!body || !pathname.startsWith(`${path}/`)) return res.writeHead(404).end();
    const [name, ...parts] = pathname.slice(path.length + 1).split("/");
    const key = parts.join("/");
    const request = `${req.method} ${key}`;
    bucket.requests.push(request);
    const response = answer(req, { name, key, query: Object.fromEntries(searchParams), body });
    if ((await bucket.beforeAnswer?.(request)) === "cut") return res.destroy();
    res.writeHead(response?.status ?? 200, response?.headers).end(response?.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(bucket, {
    url: `http://127.0.0.1:${server.address().port}${path}`,
    /** Deletes a file as a client does that knows no versions. */
    remove,
    stop: () => server.close().closeAllConnections(),
  });
}

/** The words of 'Yedekler' once no backup is on its way. */
export async function afterSending(panel) {
  for (;;) {
    const { words } = await panel.get(BACKUPS);
    if (!words.includes("depoya gönderiliyor")) return words;
    await sleep(50);
  }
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
