import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolders } from "../support/folders.js";
import { untouchedFields } from "../support/forms.js";
import { hurried } from "../support/hurry.js";
import { runMakara, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, openDashboard } from "../support/panel.js";
import {
  BOT_TOKEN,
  CHAT,
  connectTelegram,
  OTHER_BOT_TOKEN,
  RENEWED_TOKEN,
  startTelegram,
  SUPERGROUP_ID,
} from "../support/telegram.js";

const SETTINGS = "/admin/settings/telegram";
const scratch = scratchFolders();

async function standIn() {
  const telegram = await startTelegram();
  onTestFinished(telegram.stop);
  return telegram;
}

test("only the chat that opened the link is connected, and the token is kept nowhere else", async () => {
  const telegram = await standIn();
  const makara = await startMakara({ env: { STARTER_GAMES: "0", TELEGRAM_API_URL: `${telegram.url}/` } });
  onTestFinished(() => makara.stop());
  const panel = await openDashboard(makara);
  expect((await panel.post(SETTINGS, { token: "makara_bot", hour: "9" })).words).toContain(
    "123456789:AAH… gibi olmalı",
  );
  expect((await panel.post(SETTINGS, { token: `${BOT_TOKEN}x`, hour: "9" })).words).toContain(
    "anahtarı kabul etmiyor",
  );

  const pasted = `Use this token to access the HTTP API: ${BOT_TOKEN} Keep your token secure`;
  const invited = await panel.follow(await panel.post(SETTINGS, { token: pasted, hour: "8" }));
  const [, code] = /href="https:\/\/t\.me\/makara_bot\?start=([\w-]{16,64})"/.exec(invited.text);
  for (let count = 0; count < 120; count++) telegram.write("/start yanlış", { id: 7, first_name: "Yabancı" });
  telegram.write(`/start ${code}`);
  telegram.write(`/start ${code}`, { id: 8, first_name: "Geç kalan" });
  telegram.fault = "webhook";
  expect((await panel.get(SETTINGS)).words).toContain("başka bir program alıyor");
  telegram.fault = undefined;
  expect((await panel.get(SETTINGS)).words).toContain("Son adım");
  const connected = await panel.get(SETTINGS);
  expect(connected.words).toMatch(/"Deniz" sohbetine yazıyor.*Mesajın gelmediği bir sabah/);

  await panel.post(SETTINGS, { intent: "try", hour: "8" });
  expect(telegram.messages).toEqual([
    {
      chat_id: CHAT.id,
      text: expect.stringContaining("deneme"),
      link_preview_options: { is_disabled: true },
    },
  ]);
  await runMakara(["backup", "a.tar.gz"], { folder: makara.folder });
  const backup = gunzipSync(readFileSync(join(makara.folder, "a.tar.gz"))).toString("latin1");
  const history = await panel.get("/admin/history");
  expect(history.words).toMatch(/Sohbet.*Deniz.*yeni anahtar/);
  for (const text of [backup, history.text, connected.text, makara.output.stderr + makara.output.stdout])
    expect(text).not.toContain(BOT_TOKEN);

  telegram.take();
  await panel.post(`${SETTINGS}/delete`, { intent: "remove" });
  expect(telegram.take()).toEqual([expect.stringContaining('"admin" hesabı Telegram bağlantısını kaldırdı')]);
  for (const table of ["services", "service_keys"]) expect(makara.sql(`select * from ${table}`)).toEqual([]);
});

async function startConnected() {
  const telegram = await standIn();
  const makara = await startMakara({
    env: { STARTER_GAMES: "0", TELEGRAM_API_URL: telegram.url },
    now: "2027-04-10T02:00:00+03:00",
  });
  onTestFinished(() => makara.stop());
  const panel = await openDashboard(makara);
  await connectTelegram(panel, telegram);
  return { telegram, panel };
}

test("'Dene' tries the token that is typed, and saves nothing", async () => {
  const { telegram, panel } = await startConnected();
  const tried = async (token) => (await panel.save(SETTINGS, { intent: "try", token })).words;
  expect(await tried(`${BOT_TOKEN}x`)).toMatch(/Deneme başarısız.*anahtarı kabul etmiyor/);
  expect(await tried(OTHER_BOT_TOKEN)).toMatch(/Deneme başarısız.*başka bir botun \(@baska_bot\)/);
  expect(telegram.take()).toEqual([]);
  expect((await panel.get(SETTINGS)).words).not.toContain("kabul etmiyor");

  expect(await tried(RENEWED_TOKEN)).toContain(
    "Deneme mesajı gönderildi. Yazdığınız anahtarı henüz kaydetmediniz.",
  );
  expect([telegram.lastToken, telegram.take().length]).toEqual([RENEWED_TOKEN, 1]);
  expect(await tried("")).toContain("Deneme mesajı gönderildi");
  expect([telegram.lastToken, telegram.take().length]).toEqual([BOT_TOKEN, 1]);
});

test("a refusal is named by its cause, and only a failed connection is blamed on the server's internet", async () => {
  const { telegram, panel } = await startConnected();
  const tried = async () => (await panel.save(SETTINGS, { intent: "try" })).words;
  for (const [fault, cause] of [
    ["noRights", "yazma izni yok"],
    ["noChat", "sohbeti bulamıyor"],
    ["topicClosed", 'isteği reddetti ("Bad Request: TOPIC_CLOSED")'],
  ]) {
    telegram.fault = fault;
    expect(await tried()).toContain(cause);
    // 'Dikkat' doesn't wait for it to pass.
    expect((await panel.get()).words).toContain(cause);
  }
  telegram.fault = "outage";
  expect(await tried()).toContain("kendi sunucuları hata veriyor");
  telegram.stop();
  expect(await tried()).toContain("internet bağlantısını denetleyin");
});

test("a group that becomes a supergroup gets the message, and later ones go straight to it", async () => {
  const { telegram, panel } = await startConnected();
  telegram.fault = "migrated";
  for (const tries of [2, 3]) {
    expect((await panel.save(SETTINGS, { intent: "try" })).words).toContain("Deneme mesajı gönderildi");
    expect(telegram.tries).toBe(tries);
  }
  expect(telegram.messages.map(({ chat_id }) => chat_id)).toEqual([SUPERGROUP_ID, SUPERGROUP_ID]);
});

test("a stale tab keeps the hour that was saved since, and asks if it changes the hour too", async () => {
  const { panel } = await startConnected();
  const formNow = async () => untouchedFields((await panel.get(SETTINGS)).text);
  const stale = await formNow();
  await panel.save(SETTINGS, { hour: "7" });
  expect((await panel.post(SETTINGS, { ...stale, token: RENEWED_TOKEN })).status).toBe(303);
  expect((await formNow()).hour).toEqual(["7"]);
  expect((await panel.get(SETTINGS)).words).toContain('"Deniz" sohbetine yazıyor');

  expect((await panel.post(SETTINGS, { ...stale, hour: "11" })).words).toMatch(
    /Sizin Yazdığınız +11:00.*Şu An Kayıtlı Olan +07:00/,
  );
  expect((await formNow()).hour).toEqual(["7"]);
});

test("a restart neither repeats the morning's message nor skips it, and the token goes to no other address", async () => {
  const [telegram, other, folder] = [await standIn(), await standIn(), scratch()];
  async function start(time, { url } = telegram) {
    const env = { STARTER_GAMES: "0", TELEGRAM_API_URL: url, ...hurried(600, ["chores"]) };
    const makara = await startMakara({ folder, env, now: `2027-04-${time}:00+03:00` });
    onTestFinished(() => makara.stop());
    return makara;
  }
  const days = () => telegram.messages.map(({ text }) => /dün, (\d+)/.exec(text)?.[1]);
  const first = await start("10T08:00");
  await connectTelegram(await openDashboard(first), telegram);
  await first.setClock("2027-04-10T09:00:00+03:00");
  await expect.poll(days).toEqual(["09"]);
  await first.stop();

  const second = await start("10T09:05");
  // A server's first look probes the database, and a stop waits for that look to end.
  const probedAt = () =>
    Number(
      second.sql("select substr(value, 2, 13) as value from server_state where name = 'probe'")[0]?.value,
    );
  await expect.poll(probedAt).toBeGreaterThan(Date.parse("2027-04-10T09:05:00+03:00"));
  await second.stop();
  const third = await start("11T14:00");
  await expect.poll(days).toEqual(["09", "10"]);
  await third.stop();

  const moved = await start("12T09:00", other);
  expect((await (await openDashboard(moved)).get()).words).toContain("yeniden yapıştırılmalı");
  expect(other.tries).toBe(0);
});

test("a line can be put off for a week and brought back, and an editor sees only their own", async () => {
  const makara = await startMakara({ now: "2027-04-10T09:00:00+03:00", env: { STARTER_GAMES: "0" } });
  onTestFinished(() => makara.stop());
  await addAccount(makara);
  const [owner, editor] = [await openDashboard(makara), await openDashboard(makara, EDITOR)];
  expect((await owner.get()).words).not.toContain("Dikkat");
  for (const title of ["Az", "Çok"]) await makara.addGame({ title });
  makara.sql("update games set broken_reports = 9 - seq, plays = seq");
  await makara.call("GET", "/", undefined, { "X-Forwarded-For": "203.0.113.9" });
  expect((await owner.get()).words).toMatch(
    /Dikkat .*tek bir adres sayılıyor.*"Çok" oyununun açılmadığı 7 kez.*"Az".*Toplam Oyun/,
  );
  expect((await editor.get()).words).toMatch(/Dikkat "Çok"/);

  const putOff = (panel, concern, undo = "") => panel.post("", { intent: "putOff", concern, undo });
  await putOff(editor, "proxy");
  await putOff(editor, "game az");
  await putOff(editor, "game az", "1");
  expect((await editor.follow(await putOff(editor, "game cok"))).words).toMatch(
    /Dikkat "Az".*bir hafta ertelendi/,
  );
  await putOff(owner, "game cok");
  expect((await owner.get()).words).toMatch(
    /tek bir adres sayılıyor.*Ertelenen Uyarılar \(1\) "Çok".*Ayşe erteledi; 17.*09:00 tarihine kadar Geri Getir/,
  );
  await makara.setClock("2027-04-17T09:01:00+03:00");
  expect((await owner.get()).words).toMatch(/Dikkat "Çok"/);
});

test("the morning message lists the lines that are put off, with who did it", async () => {
  const telegram = await standIn();
  const env = { STARTER_GAMES: "0", TELEGRAM_API_URL: telegram.url, ...hurried(600, ["chores"]) };
  const makara = await startMakara({ env, now: "2027-04-10T08:00:00+03:00" });
  onTestFinished(() => makara.stop());
  await addAccount(makara);
  await makara.addGame({ title: "Az" });
  makara.sql("update games set broken_reports = 3");
  await (await openDashboard(makara, EDITOR)).post("", { intent: "putOff", concern: "game az" });
  await connectTelegram(await openDashboard(makara), telegram);
  await makara.setClock("2027-04-10T09:00:00+03:00");
  const morning = () => telegram.messages.find(({ text }) => text.includes("dün,"))?.text;
  await expect.poll(morning).toMatch(/\nErtelenen Uyarılar\n• "Az".*\(Ayşe erteledi; 17/);
  expect(morning()).not.toContain("Dikkat");
});
