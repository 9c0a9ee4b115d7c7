// Backs up to a real S3 server (SeaweedFS), destroys the site, and restores it in a new one through the panel.
// It also cuts the line and kills the server midway, and prunes in buckets with versions and with Object Lock.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { ensureFromCondaForge } from "../../scripts/system-tools.js";
import { ACCESS, afterSending, BACKUPS, connectBucket, restoreInPanel } from "../support/bucket.js";
import { newFolder, startMakara } from "../support/makara.js";
import { openDashboard, PROOF } from "../support/panel.js";
import { freePorts } from "../support/ports.js";

const weed = ensureFromCondaForge("weed", "seaweedfs");
const PICTURES = 2000;
const folder = newFolder();
const say = (what) => console.log(`✓ ${what}`);

async function until(what, isSo) {
  for (
    let tries = 0;
    !(await Promise.resolve()
      .then(isSo)
      .catch(() => false));
    tries++
  ) {
    assert.ok(tries < 12_000, `Waited in vain: ${what}`);
    await sleep(10);
  }
}

async function startS3() {
  const identity = {
    name: "makara",
    credentials: [{ accessKey: ACCESS.keyId, secretKey: ACCESS.secret }],
    actions: ["Admin", "Read", "Write", "List"],
  };
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));
  const ports = await freePorts(8);
  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part, index) => [
    `-${part}.port=${ports[index]}`,
    `-${part}.port.grpc=${ports[index + 4]}`,
  ]);
  const flags = [
    "-s3",
    "-s3.config=s3.json",
    "-ip=127.0.0.1",
    "-ip.bind=127.0.0.1",
    "-dir=.",
    "-master.volumeSizeLimitMB=200",
    "-volume.max=30",
    ...portFlags,
  ];
  const child = spawn(weed, ["server", ...flags], { cwd: folder, stdio: "ignore" });
  const client = new AwsClient({
    accessKeyId: ACCESS.keyId,
    secretAccessKey: ACCESS.secret,
    service: "s3",
    retries: 0,
  });
  await until(
    "the bucket",
    async () =>
      (await client.fetch(`http://127.0.0.1:${ports[0]}/${ACCESS.bucketName}`, { method: "PUT" })).ok,
  );
  return { child, client, port: ports[0] };
}

/** The line to the service. When `trap` is set, it is sprung once that many bytes have passed. */
async function startLine(port) {
  const line = { trap: undefined };
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    const cut = () => [near, far].forEach((socket) => socket.destroy());
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      from
        .on("error", cut)
        .on("data", ({ length }) => {
          if (!line.trap || (line.trap.bytes -= length) > 0) return;
          line.trap.spring(cut);
          line.trap = undefined;
        })
        .pipe(to);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(line, { url: `http://127.0.0.1:${server.address().port}` });
}

const servers = [];
async function start(name) {
  mkdirSync(join(folder, name), { recursive: true });
  const makara = servers[servers.push(await startMakara({ folder: join(folder, name) })) - 1];
  return { makara, panel: await openDashboard(makara) };
}
const stateOf = async ({ makara }) => ({
  games: (await makara.call("GET", "/api/games")).body.data,
  pictures: spawnSync("sh", ["-c", "find . -type f | sort | xargs cat | sha256sum"], {
    cwd: join(makara.folder, "uploads"),
    encoding: "utf8",
  }).stdout,
});
const peakOf = ({ makara }) =>
  Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${makara.child.pid}/status`, "utf8"))[1] / 1024);
const midway = (spring) => ({ bytes: 30e6, spring });

/** Sends six backups to a new bucket with versions. Returns how many files, versions and markers it then has. */
async function sendToVersioned(s3, bucketName, { isLocked }) {
  const address = `http://127.0.0.1:${s3.port}`;
  async function put(query, body = "", headers = {}) {
    const response = await s3.client.fetch(`${address}/${bucketName}${query}`, {
      method: "PUT",
      body,
      headers: { ...headers, "content-md5": hash("md5", body, "base64") },
    });
    assert.ok(response.ok, await response.text());
  }
  await put("", "", isLocked ? { "x-amz-bucket-object-lock-enabled": "true" } : {});
  if (isLocked)
    await put(
      "?object-lock",
      "<ObjectLockConfiguration><ObjectLockEnabled>Enabled</ObjectLockEnabled><Rule><DefaultRetention><Mode>COMPLIANCE</Mode><Days>1</Days></DefaultRetention></Rule></ObjectLockConfiguration>",
    );
  else
    await put("?versioning", "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>");

  const { makara, panel } = await start(bucketName);
  await makara.addGame({ title: "Sürümlü" });
  await connectBucket(panel, address, { bucketName });
  for (let sent = 1; sent <= 6; sent++) {
    assert.match(await afterSending(panel), /depoya ulaştı(?!.*silinemedi)/);
    if (sent < 6) await panel.post(`${BACKUPS}/send`);
  }
  await makara.stop();
  const count = async (query, tag) =>
    (await (await s3.client.fetch(`${address}/${bucketName}?${query}`)).text()).split(`<${tag}>`).length - 1;
  return {
    files: await count("list-type=2", "Contents"),
    versions: await count("versions", "Version"),
    markers: await count("versions", "DeleteMarker"),
  };
}

const s3 = await startS3();
try {
  assert.deepEqual(await sendToVersioned(s3, "surumlu", { isLocked: false }), {
    files: 4,
    versions: 4,
    markers: 0,
  });
  say("In a bucket with versions, pruning and the trial leave no version behind.");
  // The trial file and two backups are hidden, and stay until their locks end.
  assert.deepEqual(await sendToVersioned(s3, "kilitli", { isLocked: true }), {
    files: 4,
    versions: 7,
    markers: 3,
  });
  say("With Object Lock, every backup arrives, and the old ones are hidden.");

  const line = await startLine(s3.port);
  let old = await start("old");
  await old.makara.addGame({ title: "Kurtarılan", iframeUrl: "https://example.com/" });
  mkdirSync(join(old.makara.folder, "uploads/images"));
  for (let count = 0; count < PICTURES; count++)
    writeFileSync(join(old.makara.folder, `uploads/images/${count}.webp`), randomBytes(60_000));
  const tried = async (fields) =>
    (await connectBucket(old.panel, line.url, { intent: "try", ...fields })).words;
  assert.match(await tried({ secret: "wrong" }), /Gizli Anahtar.* hatalı/);
  assert.match(await tried({ keyId: "wrong" }), /değerini tanımıyor/);
  assert.match(await tried(), /Depo çalışıyor/);
  assert.match(
    (await connectBucket(old.panel, line.url, { secret: "wrong" })).words,
    /Kaydedilemedi.* hatalı/,
  );
  say("'Dene' works. It names a wrong key, and so does a save.");

  line.trap = midway((cut) => cut());
  await connectBucket(old.panel, line.url);
  await until("the fault", async () =>
    /Yedek uzak depoya gönderilemiyor/.test((await old.panel.get()).words),
  );
  assert.equal((await old.makara.call("GET", "/healthz/full")).status, 503);
  await old.makara.stop();
  line.trap = midway(() => servers.at(-1).child.kill("SIGKILL"));
  await startMakara({ folder: join(folder, "old") }).then(
    (makara) => servers[servers.push(makara) - 1].ended,
  );
  old = await start("old");
  await until("the backup", async () => /depoya ulaştı/.test(await afterSending(old.panel)));
  assert.equal((await old.makara.call("GET", "/healthz/full")).status, 200);
  say(`After a cut line and a kill, the backup of 120 MB is sent. The server peaked at ${peakOf(old)} MB.`);
  const wanted = await stateOf(old);
  await old.makara.stop("SIGKILL");
  rmSync(join(folder, "old"), { recursive: true });

  let fresh = await start("new");
  const untouched = await stateOf(fresh);
  await connectBucket(fresh.panel, line.url);
  const [, key] = /name=(makara[^"]+)"/.exec((await fresh.panel.get(BACKUPS)).text);
  line.trap = midway((cut) => cut());
  assert.match(await restoreInPanel(fresh.panel, key), /bağlantı koptu.*hiçbir şey değişmedi/);
  const killedWhen = async (isTime) => {
    await fresh.panel.post(`${BACKUPS}/restore?name=${key}`, PROOF);
    await until("the moment", isTime);
    await fresh.makara.stop("SIGKILL");
    fresh = await start("new");
    return stateOf(fresh);
  };
  const unpacking = () =>
    readdirSync(join(folder, "new/db"), { recursive: true }).some((name) =>
      /work.*uploads.images.1\d*\.webp/.test(name),
    );
  assert.deepEqual(await killedWhen(unpacking), untouched);
  assert.deepEqual(
    await killedWhen(() => existsSync(join(folder, "new/db/makara.sqlite.restoring"))),
    wanted,
  );
  say(
    "A cut line or an early kill changes nothing, and a kill during the swap is finished by the next start.",
  );

  await fresh.makara.stop();
  fresh = await start("third");
  await connectBucket(fresh.panel, line.url);
  let [isRestoring, servedAt, longestMs] = [true, performance.now(), 0];
  const visits = (async () => {
    for (; isRestoring; await sleep(20))
      if ((await fresh.makara.call("GET", "/")).status === 200)
        [longestMs, servedAt] = [Math.max(longestMs, performance.now() - servedAt), performance.now()];
  })();
  assert.match(await restoreInPanel(fresh.panel, key), /Yedek geri yüklendi/);
  await sleep(200);
  isRestoring = false;
  await visits;
  assert.deepEqual(await stateOf(fresh), wanted);
  say(
    `A new server has the site whole. Visitors waited at most ${Math.round(longestMs)} ms, and the server peaked at ${peakOf(fresh)} MB.`,
  );
} finally {
  await Promise.all(servers.map((makara) => makara.stop("SIGKILL")));
  s3.child.kill("SIGKILL");
  await once(s3.child, "close");
  rmSync(folder, { recursive: true, force: true });
}
