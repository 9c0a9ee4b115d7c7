import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { formatInstant } from "~/lib/input/format";
import {
  ACCESS,
  afterSending,
  BACKUPS,
  connectBucket,
  restoreInPanel,
  startBucket,
} from "../support/bucket.js";
import { contentsOf } from "../support/folders.js";
import { untouchedFields } from "../support/forms.js";
import { hurried } from "../support/hurry.js";
import { ADMIN, runMakara, startMakara } from "../support/makara.js";
import { openDashboard, PROOF } from "../support/panel.js";
import { uploadPicture } from "../support/workload.js";

const NOW = "2027-04-10T12:00:01+03:00";
const PATIENT = { timeout: 30_000 };

async function start(env) {
  const makara = await startMakara({ now: NOW, env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop());
  return { makara, panel: await openDashboard(makara) };
}

async function standIn() {
  const bucket = await startBucket();
  onTestFinished(bucket.stop);
  return bucket;
}

const titlesOf = async (makara) =>
  (await makara.call("GET", "/api/games")).body.data.map(({ title }) => title);

test("'Dene' names what is wrong, and a failure is told, tried again, and prunes nothing", async () => {
  const [bucket, { makara, panel }] = [await standIn(), await start(hurried(3000, ["chores"]))];
  const tried = async (fields) =>
    (await connectBucket(panel, `${bucket.url}/yedekler/`, { intent: "try", ...fields })).words;
  expect(await tried({ keyId: "başka" })).toContain("Türkçe harf");
  expect(await tried({ keyId: "other" })).toContain("değerini tanımıyor");
  expect(await tried({ bucketName: "yok" })).toContain("Bu adda bir depo yok");
  expect(await tried({ address: makara.url })).toContain("S3 adresi");
  expect([await tried(), bucket.objects.size]).toEqual([expect.stringContaining("Depo çalışıyor"), 0]);

  await connectBucket(panel, bucket.url);
  expect(await tried({ address: makara.url, secret: "" })).toContain("(Secret Access Key) gerekli");
  const { folder } = JSON.parse(
    makara.sql("select settings from services where name = 'bucket'")[0].settings,
  );
  const own = (day) => `makara/${folder}/daily-${day}.tar.gz`;
  const foreign = [
    "fotoğraf.jpg",
    `makara/${folder}/notlar.txt`,
    "makara/2026-01-01-eski/daily-2026-01-01.tar.gz",
  ];
  const dailies = [3, 4, 5, 6, 7, 8, 9].map((day) => `2027-04-0${day}`);
  const monthlies = ["2026-11-01", "2026-12-05", "2027-01-01", "2027-02-01", "2027-03-01", "2027-04-01"];
  const earlier = [...foreign, ...[...dailies, ...monthlies, "2026-10-01", "2027-03-02"].map(own)];
  for (const key of earlier) bucket.objects.set(key, Buffer.from("eski"));
  bucket.fault = "corrupt";
  await makara.addGame({ title: "Nar" });
  await expect
    .poll(async () => (await panel.get()).words, PATIENT)
    .toContain("Yedek uzak depoya gönderilemiyor: Depoya yazılan yedek aynı");
  expect((await makara.call("GET", "/healthz/full")).status).toBe(503);
  expect([...bucket.objects.keys()]).toEqual(expect.arrayContaining(earlier));

  bucket.fault = undefined;
  await makara.setClock("2027-04-11T00:05:00+03:00");
  const ofToday = () => [...bucket.objects.keys()].find((key) => key.includes("/2027-04-10T21"));
  await expect.poll(ofToday, PATIENT).toBeDefined();
  await expect.poll(async () => (await makara.call("GET", "/healthz/full")).status, PATIENT).toBe(200);
  await afterSending(panel);
  // The retention's own test is prune.test.ts. Whether one more arrived on the 10th decides about the 4th.
  expect([...bucket.objects.keys()]).toEqual(
    expect.arrayContaining([...foreign, ...[...monthlies, ...dailies.slice(2)].map(own)]),
  );
  for (const day of ["2026-10-01", "2027-03-02", dailies[0]])
    expect(bucket.objects.has(own(day))).toBe(false);
  const sent = bucket.objects.get(ofToday());
  for (const text of [
    gunzipSync(sent).toString(),
    (await panel.get("/admin/history")).text,
    (await panel.get(`${BACKUPS}/bucket`)).text,
    makara.output.stderr,
  ])
    expect(text).not.toContain(ACCESS.secret);

  await panel.post(`${BACKUPS}/adopt?folder=2026-01-01-eski`, PROOF);
  await makara.setClock("2027-04-12T00:05:00+03:00");
  await expect.poll(() => bucket.objects.has(foreign[2]), PATIENT).toBe(false);
});

test("a saved bucket's first 'Dene' uses the stored key, and a stale tab undoes nothing", async () => {
  const bucket = await standIn();
  const { panel } = await start();
  await connectBucket(panel, bucket.url);
  const stale = untouchedFields((await panel.get(`${BACKUPS}/bucket`)).text);
  const tried = async (fields) =>
    (await panel.post(`${BACKUPS}/bucket`, { ...stale, intent: "try", ...fields })).words;
  expect(await tried()).toMatch(/Depo çalışıyor.*silindi\.(?! Henüz)/);
  expect(await tried({ secret: ACCESS.secret })).toContain("silindi. Henüz kaydetmediniz.");

  await connectBucket(panel, bucket.url, { region: "eu-1" });
  expect((await panel.post(`${BACKUPS}/bucket`, { ...stale, ...PROOF })).status).toBe(303);
  expect(untouchedFields((await panel.get(`${BACKUPS}/bucket`)).text).region).toEqual(["eu-1"]);
});

test("a new server restores the dead one from the bucket, and leaves its backups alone", async () => {
  const [bucket, dead] = [await standIn(), await start()];
  await dead.makara.addGame({ title: "Kurtarılan" });
  await dead.makara.addAd({ imageUrl: (await uploadPicture(dead.makara)).body.imageUrl });
  const login = { ...ADMIN, password: "eski-sunucunun-şifresi" };
  await dead.panel.post("/admin/account", {
    ...PROOF,
    newPassword: login.password,
    repeatedPassword: login.password,
  });
  await runMakara(["backup", "a.tar.gz"], dead.makara);
  const key = "makara/2027-01-01-eski/daily-2027-04-10.tar.gz";
  const backup = readFileSync(join(dead.makara.folder, "a.tar.gz"));
  bucket.objects.set(key, backup);

  // With an admin of its own, as a new install has.
  const { makara, panel } = await start({ ADMIN_USERNAME: "admin" });
  await connectBucket(panel, bucket.url);
  expect((await panel.get(BACKUPS)).words).toMatch(
    /Önceki Kurulum \(01\.01\.2027\).*10\.04\.2027 günlük yedeği.*\d+\skB/,
  );
  const at = Date.parse(/"createdAt": "(.*?)"/.exec(gunzipSync(backup).toString())[1]);
  expect((await panel.get(`${BACKUPS}/restore?name=${key}`)).words).toContain(`${formatInstant(at)} yedeği`);
  const damaged = key.replace("04-10", "04-09");
  bucket.objects.set(damaged, Buffer.from("bozuk"));
  expect(await restoreInPanel(panel, damaged)).toContain("dosya bozuk");
  let isRestoring = true;
  const statuses = new Set();
  const visits = (async () => {
    while (isRestoring) {
      statuses.add((await makara.call("GET", "/", undefined, { Accept: "text/html" })).status);
    }
  })();
  expect(await restoreInPanel(panel, key)).toContain("Yedek geri yüklendi");
  isRestoring = false;
  await visits;
  expect(statuses).toEqual(new Set([200]));
  expect(await titlesOf(makara)).toEqual(["Kurtarılan"]);
  expect(contentsOf(join(makara.folder, "uploads"))).toEqual(contentsOf(join(dead.makara.folder, "uploads")));
  const restored = await openDashboard(makara, login);
  await expect.poll(() => bucket.objects.size).toBe(3);
  expect(await afterSending(restored)).toMatch(
    /"yedekler" deposuna.*1\soyun.*depoya ulaştı.*Önceki Kurulum.*Geri yüklemeden önceki hali/,
  );
  expect((await restored.get("/admin/history")).words).toMatch(/yedeği \(1\soyun.*?\) +geri yüklendi/);
  expect(bucket.objects.get(key)).toBe(backup);
  expect((await runMakara(["backup", "b.tar.gz"], makara)).code).toBe(0);
});

test("restores back and forth keep a newer account, its new password, and a bucket's removal", async () => {
  const [bucket, { makara, panel }] = [await standIn(), await start()];
  await connectBucket(panel, bucket.url);
  await runMakara(["backup", "db/backups/before.tar.gz"], makara);
  const colleague = { username: "ayse", password: "ilk-şifresi" };
  await panel.post("/admin/settings/accounts/new", { ...colleague, role: "owner", ...PROOF });
  await runMakara(["backup", "db/backups/after.tar.gz"], makara);
  await panel.post(`${BACKUPS}/bucket`, { intent: "remove", ...PROOF });
  const [currentPassword, password] = [colleague.password, "yeni-şifresi"];
  await (
    await openDashboard(makara, colleague)
  ).post("/admin/account", { currentPassword, newPassword: password, repeatedPassword: password });

  for (const name of ["before.tar.gz", "after.tar.gz"]) {
    const hers = await openDashboard(makara, { ...colleague, password });
    expect((await hers.get(BACKUPS)).words).toContain("Uzak Depo Bağla");
    expect(await restoreInPanel(hers, name, { currentPassword: password })).toContain("Yedek geri yüklendi");
  }
  expect((await makara.call("POST", "/api/auth/login", colleague)).status).toBe(401);
});
