// A restore from the panel, and the backups that the panel lists.
import Sqlite from "better-sqlite3";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { afterSending, BACKUPS, connectBucket, restoreInPanel, startBucket } from "../support/bucket.js";
import { DATABASE, put, rowsIn, scratchFolders, unpack } from "../support/folders.js";
import { hurried } from "../support/hurry.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, openDashboard, PROOF } from "../support/panel.js";
import { backUp, backupsIn, beginCall, uploadBackup } from "../support/restores.js";
import { turnOnSecondStep } from "../support/second-step.js";
import { connectTelegram, startTelegram } from "../support/telegram.js";

const NOW = "2027-04-10T09:55:01+03:00";
const RESTORED = "Yedek geri yüklendi";
const scratch = scratchFolders();

async function start(env) {
  const makara = await startMakara({ now: NOW, env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop("SIGKILL"));
  return { makara, panel: await openDashboard(makara) };
}

const titlesOf = async (makara) =>
  (await makara.call("GET", "/api/games")).body.data.map(({ title }) => title);
const plain = (words) => words.replaceAll(/\s+/g, " ");

async function download(makara) {
  const response = await fetch(`${makara.url}/admin/backup`, { headers: { Cookie: await makara.signIn() } });
  return { bytes: Buffer.from(await response.arrayBuffer()), headers: response.headers };
}

test("a backup is named by its data everywhere, and the upload that is confirmed is the one that is restored", async () => {
  const { makara, panel } = await start();
  await makara.addGame({ title: "A" });
  await makara.addAd();
  await makara.admin("DELETE", `/api/games/${(await makara.addGame({ title: "Silinen" }))._id}`);
  await makara.setClock(NOW);
  const a = await download(makara);
  expect(a.headers.get("Content-Disposition")).toContain(
    "makara-2027-04-10-0955-1-oyun-0-yazi-1-reklam.tar.gz",
  );
  await makara.setClock("2027-04-10T09:57:01+03:00");
  await makara.addGame({ title: "B" });
  const b = await download(makara);

  await makara.setClock("2027-04-10T11:00:01+03:00");
  const first = await uploadBackup(panel, a.bytes);
  await uploadBackup(panel, b.bytes);
  const namedA = "10.04.2027 09:55 yedeği 1 oyun, 0 yazı, 1 reklam Yüklenen dosya";
  expect(plain((await panel.get(first.location)).words).split("Emin misiniz?")[1]).toContain(namedA);
  expect(await restoreInPanel(panel, first.name)).toContain(`${RESTORED}: 10.04.2027 09:55 yedeği`);
  expect(await titlesOf(makara)).toEqual(["A"]);

  // A confirmation that was still open in another tab.
  const late = await panel.post(`${BACKUPS}/restore?name=${first.name}`, PROOF);
  expect((await panel.post(late.location, PROOF)).words).toContain("Gönderdiğiniz form işlenmedi");

  const again = await openDashboard(makara);
  const list = plain((await again.get(BACKUPS)).words);
  expect(list).toMatch(/10\.04\.2027 11:0\d yedeği 2 oyun, 0 yazı, 1 reklam Geri yüklemeden önceki hali/);
  expect(list).toContain(namedA);
  expect(plain((await again.get("/admin/history")).words)).toContain(
    "10.04.2027 09:55 yedeği (1 oyun, 0 yazı, 1 reklam) geri yüklendi",
  );

  // Somebody puts another file under a name whose confirmation is open.
  put(makara.folder, "db/backups/elle.tar.gz", b.bytes);
  const [, at] = /name="at" value="(\d+)"/.exec(
    (await again.get(`${BACKUPS}/restore?name=elle.tar.gz`)).text,
  );
  put(makara.folder, "db/backups/elle.tar.gz", a.bytes);
  expect(await restoreInPanel(again, "elle.tar.gz", { ...PROOF, at })).toContain("başka bir yedekle değişti");
});

test("an earlier release's backup shows its time at once, and its numbers before it is confirmed", async () => {
  const { makara, panel } = await start();
  const bytes = readFileSync(new URL("../fixtures/format-2/backup.tar.gz", import.meta.url));
  put(makara.folder, "db/backups/daily-2026-01-01.tar.gz", bytes);
  const createdAt = new Date(/"createdAt": "(.*?)"/.exec(gunzipSync(bytes))[1]);
  const day = createdAt.toLocaleDateString("tr-TR", { timeZone: "Europe/Istanbul" });
  expect((await panel.get(BACKUPS)).words).toContain(day);
  const asked = plain((await panel.get(`${BACKUPS}/restore?name=daily-2026-01-01.tar.gz`)).words);
  expect(await restoreInPanel(panel, "daily-2026-01-01.tar.gz")).toContain(RESTORED);
  const [games, ads] = ["games", "ads"].map(
    (table) => makara.sql(`select id from ${table} where deleted_at is null`).length,
  );
  expect(asked).toContain(`yedeği ${games} oyun, 0 yazı, ${ads} reklam`);
});

test("an uploaded backup revives no password, second step or code, and a damaged one is refused before any is spent", async () => {
  const { makara, panel } = await start();
  await makara.addGame({ title: "Önce" });
  const { recovery } = await turnOnSecondStep(panel, NOW);
  const backup = await backUp(makara, "a.tar.gz");
  const logIn = async (fields) =>
    (await makara.call("POST", "/api/auth/login", { ...ADMIN, ...fields })).status;
  await panel.post("/admin/games/new", { title: "Sonra", coverUrl: "/images/a.webp", iframeUrl: makara.url });
  const password = "sonraki-şifre";
  await panel.post("/admin/account", {
    ...PROOF,
    code: recovery[0],
    newPassword: password,
    repeatedPassword: password,
  });

  const owner = await openDashboard(makara, { ...ADMIN, password, code: recovery[1] });
  expect((await uploadBackup(owner, "")).words).toContain("Dosya bozuk");
  expect((await owner.post(`${BACKUPS}/upload`, { file: new File([], "") })).words).toContain(
    "Bir dosya seçin",
  );
  expect(await restoreInPanel(owner, "../makara.sqlite")).toContain("Bu yedek artık yok");
  const damaged = await uploadBackup(owner, backup.subarray(0, -9));
  expect([damaged.status, damaged.words]).toEqual([400, expect.stringContaining("Dosya bozuk")]);
  expect(backupsIn(makara, "uploaded")).toEqual([]);

  // One that is damaged on the server's disk is found out by the restore itself.
  put(makara.folder, "db/backups/bozuk.tar.gz", backup.subarray(0, -9));
  expect(
    await restoreInPanel(owner, "bozuk.tar.gz", { currentPassword: password, code: recovery[2] }),
  ).toMatch(/Dosya bozuk.*hiçbir şey değişmedi/);
  expect(await titlesOf(makara)).toEqual(["Sonra", "Önce"]);

  const { name } = await uploadBackup(owner, backup);
  expect(await restoreInPanel(owner, name, { currentPassword: password, code: recovery[3] })).toContain(
    RESTORED,
  );
  expect(await titlesOf(makara)).toEqual(["Önce"]);
  const tries = [
    { code: recovery[4] },
    { password },
    { password, code: recovery[0] },
    { password, code: recovery[4] },
  ];
  for (const [index, fields] of tries.entries()) expect(await logIn(fields)).toBe(index < 3 ? 401 : 200);
});

test("work that began before a restore doesn't get into the restored site, and is told so", async () => {
  const { makara, panel } = await start();
  await backUp(makara, "a.tar.gz");
  const fields = { title: "Yavaş", coverUrl: "/images/a.webp", iframeUrl: makara.url };
  const finishCall = await beginCall(makara, "POST", "/api/games", fields);
  const { location } = await panel.post("/games/import", { file: new File(["title\nWolf Gold"], "a.csv") });
  // The import's process waits for this lock, so it is still at work when the store closes.
  const other = new Sqlite(join(makara.folder, DATABASE)).exec("begin immediate");
  const importing = panel.post(location).finally(() => other.close());

  expect(await restoreInPanel(panel, "a.tar.gz")).toContain(RESTORED);
  expect(await finishCall()).toMatchObject({
    status: 503,
    text: expect.stringContaining("yedek geri yüklendiği"),
  });
  expect((await importing).status).toBe(503);
  expect(await titlesOf(makara)).toEqual([]);
  expect((await openDashboard(makara).then((again) => again.get(location))).words).toContain("yeniden seçin");
});

test("a restore under way can be stopped only by an owner, and refuses a second one before its code is spent", async () => {
  const { makara, panel } = await start();
  await addAccount(makara);
  const editor = await openDashboard(makara, EDITOR);
  const bucket = await startBucket();
  onTestFinished(bucket.stop);
  await makara.addGame({ title: "Oyun" });
  await connectBucket(panel, bucket.url);
  await afterSending(panel);
  const [key] = bucket.objects.keys();
  // The download never ends.
  bucket.beforeAnswer = (request) => request === `GET ${key}` && new Promise(() => {});
  const { recovery } = await turnOnSecondStep(panel, NOW);
  await backUp(makara, "a.tar.gz");

  await panel.post(`${BACKUPS}/restore?name=${key}`, { ...PROOF, code: recovery[1] });
  await expect.poll(async () => (await editor.get("/job")).words).toContain("Depodan indiriliyor");
  expect((await editor.get("/job")).words).not.toContain("Durdur");
  expect((await editor.post("/job")).status).toBe(403);
  const proof = { ...PROOF, code: recovery[2] };
  expect(await restoreInPanel(panel, "a.tar.gz", proof)).toContain('"Yedeği Geri Yükle" işlemi sürüyor');

  expect((await panel.follow(await panel.post("/job"))).words).toContain("Yedek geri yüklenmedi");
  expect(await restoreInPanel(panel, "a.tar.gz", proof)).toContain(RESTORED);
});

test("going back from another site's file leaves none of that site's accounts", async () => {
  const [ours, theirs] = [await start(), await start({ ADMIN_USERNAME: "admin" })];
  const stranger = { username: "yabancı", password: "yabancının-şifresi" };
  await addAccount(theirs.makara, stranger, "owner");
  await addAccount(ours.makara);
  const { makara } = ours;
  const accounts = () => makara.sql("select id, username from admins order by username");
  const before = accounts();
  const restore = async (name) =>
    expect(await restoreInPanel(await openDashboard(makara), name)).toContain(RESTORED);

  await restore((await uploadBackup(ours.panel, await backUp(theirs.makara, "a.tar.gz"))).name);
  await addAccount(makara, { username: "sonradan", password: "sonradan-gelen" });
  const merged = accounts();
  expect(merged.map(({ username }) => username)).toEqual(["Ayşe", "admin", "sonradan", "yabancı"]);
  // Back, forth and back again.
  for (const expected of [before, merged, before]) {
    await restore(backupsIn(makara, "replaced-").at(-1));
    expect(accounts()).toEqual(expected);
  }
  expect((await makara.call("POST", "/api/auth/login", stranger)).status).toBe(401);
});

test("a restore sends Telegram no alarm again, and drops none that still holds", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.stop);
  const { makara, panel } = await start({ TELEGRAM_API_URL: telegram.url, ...hurried(600, ["chores"]) });
  await connectTelegram(panel, telegram, "23");
  await addAccount(makara);
  const editor = await openDashboard(makara, EDITOR);
  await turnOnSecondStep(editor, NOW, { currentPassword: EDITOR.password });
  put(makara.folder, "db/backups/a.tar.gz", (await download(makara)).bytes);
  for (let count = 0; count < 5; count++)
    await makara.call("POST", "/api/auth/login", { ...EDITOR, code: "000000" });
  await expect
    .poll(() => telegram.messages.map(({ text }) => text).join())
    .toMatch(/hesabı eklendi.*Ayşe.*şifre/s);

  // The account's alert is forgotten once a site without it has run for an hour.
  makara.sql("delete from history_items where kind = 'admin'");
  await makara.setClock("2027-04-10T12:00:00+03:00");
  await expect
    .poll(() => readFileSync(join(makara.folder, `${DATABASE}.sent`), "utf8"))
    .not.toContain("added");
  telegram.take();
  expect(await restoreInPanel(panel, "a.tar.gz")).toContain(RESTORED);
  await addAccount(makara, { username: "Yeni", password: "yeninin-şifresi" });
  await expect.poll(() => telegram.messages).not.toEqual([]);
  expect(telegram.take()).toEqual([expect.stringContaining('"Yeni" hesabı eklendi')]);
  expect(makara.sql("select count from wrong_codes")).toEqual([{ count: 5 }]);
});

test("the backups of replaced sites can be deleted, and the old ones go unless they are among the last three", async () => {
  const { makara } = await start(hurried(3000, ["chores"]));
  const names = [];
  for (const day of ["04-10", "04-20", "04-21", "04-22", "04-23"]) {
    await makara.setClock(`2027-${day}T09:00:00Z`);
    names.push(`replaced-2027-${day}T09-00-00-000Z.tar.gz`);
    put(makara.folder, `db/backups/${names.at(-1)}`, (await download(makara)).bytes);
  }
  await makara.setClock("2027-05-15T12:00:00Z");
  await expect.poll(() => backupsIn(makara, "replaced-")).toEqual(names.slice(1));
  await makara.setClock("2027-06-15T12:00:00Z");
  await expect.poll(() => backupsIn(makara, "replaced-")).toEqual(names.slice(2));

  const panel = await openDashboard(makara);
  const remove = (name, proof = PROOF) => panel.post(`${BACKUPS}/delete?name=${name}`, proof);
  expect((await remove(names[2], { currentPassword: "yanlış" })).words).toContain("Mevcut Şifre hatalı");
  expect(plain((await panel.follow(await remove(names[2]))).words)).toContain(
    "(0 oyun, 0 yazı, 0 reklam) silindi",
  );
  expect((await panel.follow(await remove("../makara.sqlite"))).words).toContain("Bu yedek artık yok");
  expect(backupsIn(makara, "replaced-")).toEqual(names.slice(3));
});

test("a replaced site that can't be packed is a line in 'Dikkat', until it has been", async () => {
  const folder = scratch();
  // A file stands where the pictures' folder belongs.
  const waiting = "db/backups/.replaced-2027-04-09T06-55-00-000Z";
  await (await startMakara({ folder })).stop();
  put(folder, `${waiting}/makara.sqlite`, readFileSync(join(folder, DATABASE)));
  put(folder, `${waiting}/uploads`, "");
  const makara = await startMakara({ folder, env: hurried(3000, ["chores"]) });
  onTestFinished(() => makara.stop("SIGKILL"));
  const panel = await openDashboard(makara);
  await expect.poll(async () => (await panel.get()).words).toContain("yedek dosyasına çevrilemedi");
  rmSync(join(folder, waiting, "uploads"));
  await expect.poll(async () => (await panel.get()).words).not.toContain("yedek dosyasına çevrilemedi");
  expect(backupsIn(makara, "replaced-")).toHaveLength(1);
});

test("a replaced site that a kill has left unpacked is packed at the next start, without its keys", async () => {
  const { makara, panel } = await start();
  await makara.addGame({ title: "Kalan" });
  await panel.post("/admin/settings/ai", { aiAddress: `${makara.url}/v1`, aiModel: "m", apiKey: "sk-gizli" });
  const folder = scratch();
  const waiting = "db/backups/.replaced-2027-04-09T06-55-00-000Z";
  for (const suffix of ["", "-wal"])
    put(folder, `${waiting}/makara.sqlite${suffix}`, readFileSync(join(makara.folder, DATABASE + suffix)));
  put(folder, `${waiting}/uploads/a.webp`, "resim");

  const next = await startMakara({ folder, now: NOW });
  onTestFinished(() => next.stop("SIGKILL"));
  await expect.poll(() => existsSync(join(folder, waiting))).toBe(false);
  const archive = join(folder, "db/backups/replaced-2027-04-09T06-55-00-000Z.tar.gz");
  const unpacked = unpack(archive, scratch());
  expect(rowsIn(join(unpacked, "makara.sqlite"), "select title from games")).toEqual([{ title: "Kalan" }]);
  expect(readdirSync(join(unpacked, "uploads"))).toEqual(["a.webp"]);
  expect(gunzipSync(readFileSync(archive)).includes("sk-gizli")).toBe(false);
  expect(plain((await (await openDashboard(next)).get(BACKUPS)).words)).toContain(
    "09.04.2027 09:55 yedeği 1 oyun",
  );
});
