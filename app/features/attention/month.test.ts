// A month on a fake clock, with each kind of trouble in turn, as the operator's Telegram hears of it.
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { createAd, updateAd } from "~/features/ads/ads.server";
import { changeCampaign, createCampaign } from "~/features/ads/campaigns/campaigns.server";
import { takeDailyBackup } from "~/features/backups/daily.server";
import { clearBrokenReports, reportBroken } from "~/features/counts/broken-games.server";
import { countImpression, countEmptySlot, countVisit } from "~/features/counts/counting.server";
import { changeGame, createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { startLinkCheck } from "~/features/jobs/links/check-links.server";
import { watchLinks } from "~/features/jobs/links/watch.server";
import { startMissingDescriptions } from "~/features/jobs/missing-descriptions.server";
import { jobEnded } from "~/features/jobs/runner.server";
import { loadHomePage } from "~/features/portal/pages.server";
import { changeSite } from "~/features/settings/site.server";
import { finishImports, importSteps, newStep } from "~/features/transfer/steps.server";
import { unknownProxy } from "~/lib/http/caller.server";
import { addDays, DAY_MS, HOUR_MS, startOfDay, today } from "~/lib/input/days";
import { reportError } from "~/lib/runtime/faults.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { newFolder } from "../../../e2e/support/makara.js";
import { freePort } from "../../../e2e/support/ports.js";
import { picture, startStandIns } from "../../../e2e/support/stand-ins.js";
import { BOT_TOKEN, startTelegram } from "../../../e2e/support/telegram.js";
import { listConcerns, setSnoozed } from "./attention.server";
import { getTelegram, saveTelegram } from "./telegram/connection.server";
import { sendDueMessages } from "./telegram/messages.server";

let sqlite;

let freeBytes = 1e11;
vi.mock("node:fs/promises", async (original) => ({
  ...(await original()),
  statfs: async () => ({ bsize: 1, blocks: 1e12, bavail: freeBytes }),
}));
vi.mock("node:timers/promises", async (original) => ({ ...(await original()), setTimeout: async () => {} }));

const folder = newFolder();
const gone = new Set();
const asked = [];
let telegram, standIns, host, url, game, sponsor, banner;

const at = (day, hour = 0) => new Date(startOfDay(day) + hour * HOUR_MS).toISOString();
const setHour = (hour) => vi.setSystemTime(at(today(), hour));
const callerAt = (address, userAgent = "node") => ({ address, userAgent, isAutomatic: false });

async function addDeal(name, terms, days = 400) {
  const dates = { startsAt: at(today()), endsAt: at(addDays(today(), days)) };
  const { _id } = await createCampaign(COMMAND, {
    name,
    advertiser: "Kahve",
    slots: ["home"],
    ...dates,
    ...terms,
  });
  const ad = {
    name,
    href: `${url}/hedef`,
    imageUrl: `${url}/reklam.webp`,
    adType: terms.slots ? "square" : "horizontal",
  };
  return { id: _id, ad: await createAd(COMMAND, { ...ad, campaignId: _id }) };
}

/** What the server does each minute. Returns what it sent. */
async function look() {
  await watchLinks();
  await jobEnded();
  await sendDueMessages();
  return telegram.take();
}

const EDITOR = { via: "panel", admin: { id: "1", username: "ayşe", role: "editor" } };
const OWNER = { via: "panel", admin: { id: "2", username: "can", role: "owner" } };
const WRITER = { via: "panel", admin: { id: "3", username: "deniz", role: "writer" } };
const WRITERS_TOO = /^(games?|hosts|plainHttp|articles?(?! site)|uncopied)\b/;
const OWNERS_ALONE = /^(counting|backup|disk|bucket|import|proxy|telegram|ai|article site)\b/;

/** Every kind of trouble in this file passes through here, for each role. */
async function expectLinesByRole() {
  const all = await listConcerns({});
  expect(await listConcerns({}, OWNER)).toEqual(all);
  const shown = await listConcerns({}, EDITOR);
  expect(shown).toEqual(all.filter(({ key }) => !OWNERS_ALONE.test(key)));
  expect(shown.filter(({ to }) => to?.startsWith("/admin/settings"))).toEqual([]);
  expect(await listConcerns({}, WRITER)).toEqual(all.filter(({ key }) => WRITERS_TOO.test(key)));
}

/** The evening's visitors, a night, and the next morning's one message. Returns the lines of its 'Dikkat'. */
async function nextMorning(visitors = 60) {
  setHour(20);
  const see = async (_, number) => {
    const { page } = await loadHomePage(new URLSearchParams(), { copy: "home" });
    const caller = callerAt(`10.0.0.${number}`);
    const places = [page.banner, page.gridAds[0]];
    await Promise.all(
      places.map(({ adId, slot }) =>
        adId ? countImpression(adId, slot, caller) : countEmptySlot(slot, caller),
      ),
    );
  };
  await Promise.all(Array.from({ length: visitors }, see));
  setHour(24 + 3);
  // Making a real one would take most of the test's time.
  if (!gone.has("backups")) writeFileSync(join(folder, `backups/daily-${today()}.tar.gz`), "");
  await takeDailyBackup();
  expect(await look()).toEqual([]);
  setHour(9);
  const messages = [...(await look()), ...(await look())];
  expect(messages).toHaveLength(1);
  nextMorning.text = messages[0];
  if (messages[0].includes("\nDikkat\n")) await expectLinesByRole();
  return /\nDikkat\n(.*?)(\n\n|$)/s.exec(messages[0])?.[1].split("\n") ?? [];
}

const line = (pattern) => [expect.stringMatching(pattern)];

beforeAll(async () => {
  [telegram, standIns] = [await startTelegram(), await startStandIns()];
  const webp = await picture(20, 20).webp().toBuffer();
  host = createServer((req, res) =>
    res.writeHead(gone.has(asked[asked.push(req.url) - 1]) ? 404 : 200).end(webp),
  );
  await once(host.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${host.address().port}`;
  vi.useFakeTimers({ now: startOfDay("2027-04-01") + 12 * HOUR_MS, toFake: ["Date"] });
  applySettings({
    DATABASE_PATH: join(folder, "makara.sqlite"),
    UPLOADS_DIR: join(folder, "uploads"),
    ALLOW_PRIVATE_ADDRESSES: "1",
    TELEGRAM_API_URL: telegram.url,
    ...standIns.aiSettings,
  });
  mkdirSync(join(folder, "backups"));
  sqlite = openDatabase(join(folder, "makara.sqlite"));
  sqlite.pragma("synchronous = OFF");
  await migrate();

  game = await createGame(COMMAND, {
    title: "Nar",
    coverUrl: `${url}/nar.webp`,
    iframeUrl: `${url}/nar`,
    description: "Nar",
  });
  sponsor = await addDeal("<b>*Bahar_</b>", { sharePercent: 40, price: 40_000 });
  banner = await addDeal("Yaz", { goalImpressions: 4000 });
  await startLinkCheck(new URL("http://makara.example"));
  await jobEnded();
  await saveTelegram(COMMAND, { key: BOT_TOKEN, values: { hour: 9 }, changesTo: () => ({}) });
  telegram.write(`/start ${(await getTelegram()).invitation.code}`);
  await look();
  await look();
});

afterAll(() => {
  vi.useRealTimers();
  for (const { stop } of [telegram, standIns]) stop();
  host.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

test("a healthy month raises nothing, and its links are checked once a week", async () => {
  asked.length = 0;
  for (let day = 0; day < 30; day++) expect(await nextMorning()).toEqual([]);
  expect(asked.filter((path) => path === "/nar")).toHaveLength(4);
  expect(nextMorning.text).toMatch(
    /^Makara: dün, 30\.04\.2027\nZiyaretçi: 60\nGörüntülenme: 0\nGösterim: \d+\nKazanç \(Nisan 2027\): 3\.000,00 TL\n\nKampanyalar\n.*• <b>\*Bahar_<\/b>: Yayında, [\d.]+ gösterim, pay %\S+ \(anlaşılan %40\)/s,
  );
  expect(nextMorning.text).toMatch(/• Yaz: Yayında, \d+ \/ 4\.000 gösterim, planlandığı gibi/);
});

const refuseImports =
  "create trigger full before insert on games when new.title = 'Sonraki' begin select raise(abort, 'full'); end";
const stepAdding = (title) =>
  Buffer.from(
    JSON.stringify({
      ...newStep(),
      additions: [{ ...game, title, iframeUrl: `${url}/yeni`, description: "Yeni" }],
    }),
  );
const describeAll = (reply) => {
  standIns.ai.reply = reply;
  return startMissingDescriptions(COMMAND).then(jobEnded);
};

test.each([
  [
    /"<b>.*" kampanyası hiç gösterilmiyor; hiçbir reklamı gösterilemiyor: kapalı/,
    () => updateAd(COMMAND, sponsor.ad._id, { isActive: false }),
    () => updateAd(COMMAND, sponsor.ad._id, { isActive: true }),
  ],
  [
    /"Yaz" kampanyası bu gidişle hedefinin ancak %\d+ kadarına/,
    () => changeCampaign(COMMAND, banner.id, () => ({ goalImpressions: 40_000 })),
    () => changeCampaign(COMMAND, banner.id, () => ({ goalImpressions: 4000 })),
  ],
  [
    /"Nar" oyununun açılmadığı 1 kez bildirildi, adresi bulunamadı/,
    () => gone.add("/nar") && reportBroken(game._id, callerAt("10.1.0.1")),
    () =>
      clearBrokenReports(COMMAND, game._id).then(() =>
        changeGame(COMMAND, game._id, () => ({ iframeUrl: `${url}/yeni` })),
      ),
  ],
  [
    /Günlük yedek alınamadı.*En az \d+ MB/,
    () => (gone.add("backups"), (freeBytes = 0)),
    () => (gone.delete("backups"), (freeBytes = 1e11)),
  ],
  [/diskinde yer azalıyor/, () => (freeBytes = 256 * 2 ** 20), () => (freeBytes = 1e11)],
  [
    /içe aktarma yarıda bekliyor/,
    () => (
      sqlite.exec(refuseImports),
      importSteps(COMMAND, ["İlk", "Sonraki"].map(stepAdding)).catch(() => {})
    ),
    () => (sqlite.exec("drop trigger full"), finishImports()),
  ],
  [
    /1 oyunun açıklaması yok.*kotanız tükenmiş/,
    () => changeGame(COMMAND, game._id, () => ({ description: "" })).then(() => describeAll("quota")),
    () => describeAll("ok"),
  ],
  [
    /ziyaretçiler tek bir adres sayılıyor/,
    () => (unknownProxy.seenAt = Date.now() + 12 * HOUR_MS),
    () => (unknownProxy.seenAt = 0),
  ],
])("%s comes by the next morning, and goes when it is mended", async (pattern, cause, mend) => {
  await cause();
  expect(await nextMorning()).toEqual(line(pattern));
  await mend();
  expect(await nextMorning()).toEqual([]);
});

test("a day with under half of its visitors is told", async () => {
  expect([await nextMorning(30), await nextMorning(29), await nextMorning()]).toEqual([
    [],
    line(/Dün 29 ziyaretçi.*olağan sayı 60/),
    [],
  ]);
});

test("a deal that ends with nothing after it is told before, and its empty slot after", async () => {
  await addDeal("Kısa", { slots: ["grid"], sharePercent: 100 }, 2);
  expect(await nextMorning()).toEqual(line(/"Kısa" kampanyasının son günü .* başka kampanya yok/));
  expect(await nextMorning()).toEqual(line(/bittiğinden beri Oyun Listesi alanında hiç reklam yok/));
  await addDeal("Uzun", { slots: ["grid"], sharePercent: 100 });
  expect(await nextMorning()).toEqual([]);
});

test("the weekly check finds an ad's dead link and an article's dead picture, unless it is switched off", async () => {
  await updateAd(COMMAND, banner.ad._id, { href: `${url}/eski` });
  await changeGame(COMMAND, game._id, () => ({ article: `![](${url}/yazı.webp)` }));
  await changeSite(COMMAND, () => ({ homeArticle: `![](${url}/yazı.webp)` }));
  ["/eski", "/yaz%C4%B1.webp"].forEach((path) => gone.add(path));
  await changeSite(COMMAND, () => ({ checksLinks: false }));
  for (let day = 0; day < 7; day++) expect(await nextMorning()).toEqual([]);
  await changeSite(COMMAND, () => ({ checksLinks: true }));
  expect(await nextMorning()).toEqual([
    ...line(/"Yaz" reklamının hedef adresi bulunamadı/),
    ...line(/"Nar" yazısındaki bir resim bulunamadı/),
    ...line(/"Ana Sayfa" yazısındaki/),
  ]);
  gone.delete("/eski");
  await changeSite(COMMAND, () => ({ homeArticle: "" }));
  await changeGame(COMMAND, game._id, () => ({ article: "Resimsiz" }));
  expect(await nextMorning()).toEqual([]);
});

test("a paid picture whose host has gone is sent at once, and again after it was put off and mended", async () => {
  const moveTo = (imageUrl) => updateAd(COMMAND, sponsor.ad._id, { imageUrl });
  const dead = `http://127.0.0.1:${await freePort()}/a.webp`;
  for (const hour of [10, 14]) {
    await moveTo(dead);
    setHour(hour);
    expect(await look()).toEqual(line(/resmi bulunamadı/));
    expect(await setSnoozed(COMMAND, {}, `picture ${sponsor.ad._id}`, true)).toBe(true);
    await moveTo(`${url}/reklam.webp`);
    setHour(hour + 2);
    expect(await look()).toEqual([]);
  }
  expect(await nextMorning()).toEqual([]);
});

test("a paid picture that dies, and counting that stops, are sent at once and once", async () => {
  gone.add("/reklam.webp");
  setHour(10);
  expect(await look()).toEqual(line(/^Makara: "<b>.*" reklamının resmi bulunamadı \(".+" kampanyası\)\.$/));
  sqlite.pragma("query_only = ON");
  await countVisit(callerAt("10.3.0.1")).catch(reportError);
  await sendDueMessages();
  expect(telegram.take()).toEqual(line(/sayım durdu/));
  await expectLinesByRole();
  for (const hour of [11, 12, 13]) {
    setHour(hour);
    await sendDueMessages();
  }
  sqlite.pragma("query_only = OFF");
  gone.delete("/reklam.webp");
  expect([await look(), await nextMorning()]).toEqual([[], []]);
});

test.each([
  ["rateLimit", 10, /sınırı aşıldı/],
  ["outage", 1, /ulaşılamıyor/],
  ["blocked", 60, /engelini kaldırın/],
  ["revoked", 60, /anahtarı kabul etmiyor/],
])(
  "after %s it waits %d minutes, tells 'Dikkat' if that lasts, and loses no message",
  async (fault, minutes, cause) => {
    const morning = startOfDay(today()) + DAY_MS + 9 * HOUR_MS;
    const triesAt = async (minute) => {
      vi.setSystemTime(morning + minute * 60_000);
      telegram.tries = 0;
      await sendDueMessages();
      return telegram.tries;
    };
    const told = async () =>
      (await listConcerns({})).filter(({ key }) => key === "telegram").map(({ text }) => text);
    telegram.fault = fault;
    expect(await triesAt(0)).toBe(1);
    expect(await told()).toEqual(minutes === 60 ? line(cause) : []);
    if (minutes > 1) expect(await triesAt(minutes - 1)).toBe(0);
    expect([await triesAt(60), await told()]).toEqual([1, line(cause)]);
    telegram.fault = undefined;
    expect([await triesAt(120), await triesAt(121), telegram.take().length, await told()]).toEqual([
      1,
      0,
      1,
      [],
    ]);
  },
);

test("a morning with more than one message holds is sent in parts", async () => {
  for (let count = 0; count < 40; count++)
    await addDeal(`${count} ${"Uzun ad ".repeat(13)}`, { goalImpressions: 1 });
  setHour(24 + 9);
  await sendDueMessages();
  const parts = telegram.take();
  expect([parts.length, parts.join("\n").match(/Uzun ad: /g).length]).toEqual([2, 40]);
});
