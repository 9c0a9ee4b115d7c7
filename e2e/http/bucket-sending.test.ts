// When a backup goes to the bucket, and what happens when the service refuses.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { afterSending, BACKUPS, connectBucket, restoreInPanel, startBucket } from "../support/bucket.js";
import { scratchFolders } from "../support/folders.js";
import { hurried } from "../support/hurry.js";
import { runMakara, startMakara } from "../support/makara.js";
import { openDashboard, PROOF } from "../support/panel.js";
import { turnOnSecondStep } from "../support/second-step.js";
import { startOldSite } from "../wordpress/old-site.js";

const NOW = "2027-04-10T12:00:01+03:00";
const HURRIED = hurried(9000, ["chores"]);
const OFTEN = { interval: 30 };
const ARRIVED = "depoya ulaştı";
const FAILING = "Yedek uzak depoya gönderilemiyor";
const scratch = scratchFolders();

async function startSite(env, folder) {
  const makara = await startMakara({ now: NOW, folder, env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop());
  return { makara, panel: await openDashboard(makara) };
}

async function standIn(options) {
  const bucket = await startBucket(options);
  onTestFinished(bucket.stop);
  return bucket;
}

/** A site with one game, whose first backup has arrived. */
async function startConnected(options, env, folder) {
  const [bucket, site] = [await standIn(options), await startSite(env, folder)];
  await site.makara.addGame({ title: "Nar" });
  await connectBucket(site.panel, bucket.url);
  expect(await afterSending(site.panel)).toContain(ARRIVED);
  return { bucket, ...site };
}

async function pressSend(panel) {
  await panel.post(`${BACKUPS}/send`);
  return afterSending(panel);
}

/** Waits until a hurried server has been through all of its chores once more. */
async function afterChores(makara) {
  for (const id of ["first", "second"]) {
    makara.sql("insert into drafts select id, ?, '{}', 0 from admins", id);
    await expect.poll(() => makara.sql("select id from drafts"), OFTEN).toEqual([]);
  }
}

const keysIn = (bucket) => [...bucket.objects.keys()].sort();
const textOf = (bucket, key) => gunzipSync(bucket.objects.get(key)).toString();
const transfers = (bucket, method) =>
  bucket.requests.filter((request) => request.startsWith(method) && request.endsWith(".tar.gz")).length;
const isTicked = async (panel) => /uzak depo bağlayın\s+\(tamam\)/.test((await panel.get()).words);

test("connecting tries the key first, and sends a backup that is named by its data", async () => {
  const [bucket, { makara, panel }] = [await standIn({ path: "/storage/v1/s3" }), await startSite()];
  await makara.addGame({ title: "Nar" });
  const { recovery } = await turnOnSecondStep(panel, NOW);
  const address = `${bucket.url}/yedekler`;
  const refused = await connectBucket(panel, address, { keyId: "other", code: recovery[0] });
  expect(refused.words).toMatch(/Kaydedilemedi.*değerini tanımıyor/);
  for (const typed of [address, "other"]) expect(refused.text).toContain(`value="${typed}"`);
  expect(makara.sql("select * from services")).toEqual([]);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  bucket.beforeAnswer = (request) => /^GET .*gz$/.test(request) && held;
  const saved = await connectBucket(panel, address, { code: recovery[0] });
  await expect.poll(() => transfers(bucket, "GET"), OFTEN).toBe(1);
  const meanwhile = await panel.follow(saved);
  expect(meanwhile.words).toContain("depoya gönderiliyor");
  expect(meanwhile.text).toContain('http-equiv="refresh"');
  expect((await panel.get(`${BACKUPS}/bucket`)).text).not.toContain('http-equiv="refresh"');
  expect(await isTicked(panel)).toBe(false);
  await makara.setClock("2027-04-10T12:30:00+03:00");
  release();
  expect(await afterSending(panel)).toMatch(
    /10\.04\.2027 12:00 yedeği \(1\soyun, 0\syazı, 0\sreklam\) depoya ulaştı/,
  );
  expect(await isTicked(panel)).toBe(true);

  await panel.post("/admin/games/new", { title: "Ayva", coverUrl: "/images/a.webp", iframeUrl: makara.url });
  expect(await pressSend(panel)).toMatch(/12:30 yedeği \(2\soyun, 0\syazı, 0\sreklam\) depoya ulaştı/);
  for (const key of keysIn(bucket))
    expect(key).toContain(/"createdAt": "(.*?)"/.exec(textOf(bucket, key))[1].replaceAll(":", "-"));

  // A full bucket can be connected, so that a new server can restore from it.
  const full = Object.assign(await standIn(), { cap: 0 });
  await connectBucket(panel, full.url, { code: recovery[1] });
  expect(await afterSending(panel)).toContain(`${FAILING}: Servisteki yeriniz dolmuş`);
  expect(await isTicked(panel)).toBe(false);
});

test("an untouched site sends nothing, until a game is changed", async () => {
  const [bucket, { makara, panel }] = [await standIn(), await startSite({ STARTER_GAMES: "1", ...HURRIED })];
  await connectBucket(panel, bucket.url);
  await makara.call("POST", "/tally?game=sweet-bonanza");
  await turnOnSecondStep(panel, NOW);
  await makara.setClock("2027-04-11T00:05:00+03:00");
  await afterChores(makara);
  expect(await pressSend(panel)).toContain("yedeği gönderilmiyor");
  expect([keysIn(bucket), await isTicked(panel)]).toEqual([[], false]);

  makara.sql("update games set description = 'Tatlı' where id = 'sweet-bonanza'");
  await expect.poll(() => isTicked(panel), OFTEN).toBe(true);
});

test("a WordPress move ends with a backup that has its pictures, from the panel and from the command", async () => {
  const [{ bucket, makara, panel }, old] = [await startConnected(), await startOldSite()];
  onTestFinished(old.stop);
  const { location } = await panel.post("/games/import", { file: new File([old.xml], "site.xml") });
  await panel.post(location);
  await expect.poll(() => keysIn(bucket)).toHaveLength(2);
  const text = textOf(bucket, keysIn(bucket)[1]);
  const copies = makara.sql("select copy from old_pictures where copy is not null");
  expect(copies.length).toBeGreaterThan(0);
  for (const { copy } of copies) expect(text).toContain(`"${copy.slice(1)}":`);

  writeFileSync(join(makara.folder, "site.xml"), old.xml);
  await runMakara(["import", "site.xml"], makara);
  await expect.poll(() => keysIn(bucket)).toHaveLength(3);
});

test("a bucket that is full of hidden versions is freed, and Object Lock fails nothing", async () => {
  const { bucket, panel } = await startConnected({ isVersioned: true });
  expect(bucket.hidden).toEqual([]);
  const folder = keysIn(bucket)[0].split("/")[1];
  const foreign = ["makara/baska/daily-2027-01-01.tar.gz", `makara/${folder}/notlar.txt`];
  const own = [1, 2, 3, 4, 5, 6].map((day) => `makara/${folder}/daily-2027-01-0${day}.tar.gz`);
  for (const key of [...foreign, ...own, "makara/deneme-0123.txt"]) {
    bucket.objects.set(key, Buffer.alloc(100_000));
    bucket.remove(key);
  }
  bucket.cap = bucket.storedBytes();
  expect(await pressSend(panel)).toContain(ARRIVED);
  const hiddenKeys = () => [...new Set(bucket.hidden.map(({ key }) => key))];
  expect(hiddenKeys()).toEqual(foreign);

  bucket.isLocked = true;
  const [first, second] = keysIn(bucket);
  expect((await connectBucket(panel, bucket.url)).status).toBe(303);
  expect(await afterSending(panel)).toContain(ARRIVED);
  await pressSend(panel);
  expect(await pressSend(panel)).toMatch(/depoya ulaştı(?!.*silinemedi)/);
  expect(keysIn(bucket)).toEqual([first, expect.anything(), expect.anything(), expect.anything()]);
  expect(hiddenKeys()).toContain(second);

  bucket.isLocked = false;
  await pressSend(panel);
  expect(hiddenKeys()).toEqual(foreign);

  bucket.mayListVersions = false;
  await pressSend(panel);
  expect((await panel.get()).words).toContain(
    "Depodaki eski yedekler silinemiyor: Depo silinen dosyaları gizleyip",
  );
  bucket.objects.set("makara/baska/daily-2027-01-02.tar.gz", Buffer.alloc(1));
  bucket.cap = 0;
  expect(await pressSend(panel)).toMatch(/yeriniz dolmuş.*'Devral' ile/);
});

test("what has arrived isn't sent again, and failing transfers are few", async () => {
  const { bucket, makara, panel } = await startConnected({ isVersioned: true }, HURRIED);
  async function transfersAfter(step) {
    bucket.requests.length = 0;
    await step();
    await afterChores(makara);
    return [transfers(bucket, "PUT"), transfers(bucket, "GET")];
  }
  async function failRepeatedly() {
    await panel.post(`${BACKUPS}/send`);
    await expect.poll(() => transfers(bucket, "GET"), OFTEN).toBe(3);
  }

  bucket.isDownloadCapped = true;
  expect(await transfersAfter(failRepeatedly)).toEqual([1, 3]);
  expect((await panel.get()).words).toContain(`${FAILING}: Servisteki günlük indirme`);
  bucket.isDownloadCapped = false;
  expect(await transfersAfter(() => makara.setClock("2027-04-10T18:10:00+03:00"))).toEqual([0, 1]);
  expect((await panel.get()).words).not.toContain(FAILING);

  // The file arrives, and the answer doesn't.
  bucket.beforeAnswer = (request) => request.startsWith("PUT") && "cut";
  expect(await transfersAfter(() => pressSend(panel))).toEqual([1, 1]);
  bucket.beforeAnswer = undefined;

  const before = keysIn(bucket);
  bucket.fault = "corrupt";
  expect(await transfersAfter(failRepeatedly)).toEqual([3, 3]);
  expect(keysIn(bucket)).toEqual(before);
});

test("a failure outlasts a restore and a restart, until the restored site's own backup has arrived", async () => {
  const folder = scratch();
  const { bucket, makara, panel } = await startConnected({}, {}, folder);
  await runMakara(["backup", "db/backups/before.tar.gz"], makara);
  await makara.addGame({ title: "Sonra" });
  const [earlier] = keysIn(bucket);
  bucket.fault = "AccessDenied";
  await pressSend(panel);

  // No transfer ends from here on, so the line can't come from a new failure.
  bucket.fault = undefined;
  bucket.beforeAnswer = (request) => request.endsWith(".tar.gz") && new Promise(() => {});
  bucket.requests.length = 0;
  expect(await restoreInPanel(panel, "before.tar.gz")).toContain("Yedek geri yüklendi");
  await expect.poll(() => transfers(bucket, "PUT"), OFTEN).toBe(1);
  expect((await (await openDashboard(makara)).get()).words).toContain(FAILING);
  await makara.stop();
  const restarted = await startSite({}, folder);
  expect((await restarted.panel.get()).words).toContain(FAILING);
  await expect.poll(() => transfers(bucket, "GET"), OFTEN).toBe(1);

  bucket.beforeAnswer = undefined;
  await connectBucket(restarted.panel, bucket.url);
  expect(await afterSending(restarted.panel)).toMatch(/\(1\soyun.*depoya ulaştı.*Önceki Kurulum/);
  expect((await restarted.panel.get()).words).not.toContain(FAILING);
  expect(keysIn(bucket).filter((key) => key !== earlier)).toHaveLength(1);

  bucket.fault = "AccessDenied";
  await pressSend(restarted.panel);
  await restarted.panel.post(`${BACKUPS}/bucket`, { intent: "remove", ...PROOF });
  await expect.poll(async () => (await restarted.panel.get()).words, OFTEN).not.toContain(FAILING);
});
