import { rmSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { addCatalogueExcept } from "../support/catalogue.js";
import { newFolder, startMakara } from "../support/makara.js";
import { openDashboard, refuseWrites } from "../support/panel.js";
import { AI_TEXT, startStandIns } from "../support/stand-ins.js";

let standIns;
beforeEach(async () => {
  standIns = await startStandIns();
});
afterEach(() => standIns.stop());

async function start(env = {}, folder = undefined) {
  const makara = await startMakara({ env: { STARTER_GAMES: "0", ...env }, folder });
  onTestFinished(() => makara.stop("SIGKILL"));
  const dashboard = await openDashboard(makara);
  /** The progress dialog's words, once they hold `text`. */
  async function jobSays(text) {
    let words;
    await expect
      .poll(async () => ({ words } = await dashboard.get("/job")).words, { timeout: 45_000 })
      .toContain(text);
    return words;
  }
  const titles = () => makara.sql("select title from games order by seq").map(({ title }) => title);
  return { makara, dashboard, jobSays, titles };
}

const timesIn = (text, part) => text.split(part).length - 1;

describe("bulk add", () => {
  test("adds what is missing once, though started twice, and says once that there is no AI service", async () => {
    const { makara, dashboard, jobSays, titles } = await start();
    await makara.addGame({ title: "WOLF  GOLD" });
    const starts = await Promise.all(
      [1, 2].map(() => dashboard.post("/games/bulk-add?gamePage=2", { formId: "a" })),
    );
    expect(starts.map(({ location }) => location)).toEqual(Array(2).fill("/admin/dashboard/job?gamePage=2"));

    const words = await jobSays("İşlem tamamlandı");
    expect(words).toContain("%100 668 / 668");
    expect(words).toContain("Eklenen 667 Atlanan 1 Hata 0");
    expect(timesIn(words, "Yapay zekâ servisi ayarlanmadığı için")).toBe(1);
    const listed = (await makara.call("GET", "/api/games")).body.data.map(({ title }) => title);
    expect(listed).toEqual([...titles().slice(1), "WOLF  GOLD"]);
    const months = makara
      .sql("select coalesce(released, '') as month from games order by seq")
      .slice(1)
      .map(({ month }) => month);
    expect(months).toEqual(months.toSorted().reverse());
    expect(new Set(months).size).toBeGreaterThan(50);

    // In history it is one entry, in which each of its games can be found.
    const history = (query = "") => dashboard.get(`/admin/history${query}`);
    const entries = await history();
    expect(entries.words.match(/Toplu Oyun Ekle: \d+ oyun eklendi/g)).toEqual([
      "Toplu Oyun Ekle: 667 oyun eklendi",
    ]);
    expect((await history(`?entry=${/entry=(\w+)/.exec(entries.text)[1]}&page=14`)).words).toMatch(
      /eklendi.*Sayfa 14 \/ 14/,
    );
    expect((await history("?q=great rhino deluxe")).words).toMatch(
      /Great Rhino Deluxe +eklendi.*Toplam 1 kayıt/,
    );

    await dashboard.post("/games/bulk-add", { formId: "b" });
    await jobSays("Eklenen 0 Atlanan 668 Hata 0");
  });

  test.each(["geminiWrongKey", "quota"])(
    "%s is reported once, and the games are added all the same",
    async (reply) => {
      standIns.ai.reply = reply;
      const { makara, dashboard, jobSays } = await start(standIns.aiSettings);
      addCatalogueExcept(makara, 5);
      await dashboard.post("/games/bulk-add");
      const words = await jobSays("İşlem tamamlandı");
      expect(words).toContain("Eklenen 5 Atlanan 663 Hata 1");
      expect(timesIn(words, "Kalan oyunlar için açıklama istenmeyecek")).toBe(1);
      expect(words).toMatch(/servisi durduğu için \d+ oyunun açıklaması yok.*Eksik Açıklamaları Yaz.*%100/);
      expect(standIns.ai.requests).toHaveLength(1);
    },
  );

  test("waits out a rate limit, logs each game's own failure, and can be stopped", async () => {
    standIns.ai.replies.push("rateLimit", "ok", "refusal");
    const { makara, dashboard, jobSays } = await start(standIns.aiSettings);
    makara.sql(`create trigger third before insert on games when new.title = 'Super Golden Spins'
      begin select raise(abort, 'provoked'); end`);
    await dashboard.post("/games/bulk-add");
    await jobSays("Super Golden Spins: Oyun eklenemedi");
    expect((await dashboard.get()).words).toContain("Toplu Oyun Ekle sürüyor");
    expect((await dashboard.post("/games/describe")).words).toContain('"Toplu Oyun Ekle" işlemi sürüyor');
    expect((await makara.call("GET", "/")).text).toContain("Chronos - Sands of Eternity");

    await dashboard.post("/job");
    const words = await jobSays("İşlem durduruldu");
    expect(words).toContain("1 saniye bekleniyor");
    expect(words).toContain(`Açıklama: ${AI_TEXT.slice(0, 50)}...`);
    expect(words).toContain("Jewels of Ra: açıklama oluşturulamadı, boş bırakıldı");
    const games = makara.sql("select description from games order by seq");
    expect(games.slice(0, 2)).toEqual([{ description: AI_TEXT }, { description: "" }]);
    expect(words).toContain(`Eklenen ${games.length} Atlanan 0 Hata 2`);
  });

  test("stopped while it waits out a rate limit, it leaves that game for the next run", async () => {
    standIns.ai.reply = "rateLimit";
    const { dashboard, jobSays, titles } = await start(standIns.aiSettings);
    await dashboard.post("/games/bulk-add");
    await jobSays("1 saniye bekleniyor");
    await dashboard.post("/job");
    expect(await jobSays("İşlem durduruldu")).toContain("%0 0 / 668");
    expect(titles()).toEqual([]);
  });

  test("a stop doesn't wait for the service, and the next start goes on in the same place of the order", async () => {
    standIns.ai.replies.push("ok", "hang");
    standIns.ai.reply = "broken";
    const { makara, dashboard, jobSays } = await start(standIns.aiSettings);
    await dashboard.post("/games/bulk-add");
    await expect.poll(() => standIns.ai.requests, { timeout: 30_000 }).toHaveLength(2);
    const { words } = await dashboard.follow(await dashboard.post("/job"));
    expect(words).toMatch(/1 \/ 668 İşlem durduruldu.*Eklenen 1 Atlanan 0 Hata 0/s);

    await makara.addGame({ title: "Araya giren" });
    addCatalogueExcept(makara, 6);
    await dashboard.post("/games/bulk-add");
    // A service that keeps failing is given up after three games.
    expect(await jobSays("İşlem tamamlandı")).toContain("Eklenen 5 Atlanan 663 Hata 3");
    expect(standIns.ai.requests).toHaveLength(5);
    const listed = (await makara.call("GET", "/api/games")).body.data;
    expect(listed.slice(0, 3).map(({ title }) => title)).toEqual([
      "Araya giren",
      "Chronos - Sands of Eternity",
      "Jewels of Ra",
    ]);
  });

  test("skips a renamed game by its cover or its embed address, on either host", async () => {
    const { makara, dashboard, jobSays } = await start({ STARTER_GAMES: "1", COVER_HOST: "covers.example" });
    addCatalogueExcept(makara, 5);
    makara.sql(`update games set title = 'A', title_key = 'a', iframe_url = 'https://a.example',
      cover_url = replace(cover_url, 'covers.example', 'common-static.ppgames.net') where title = 'Wolf Gold'`);
    makara.sql(
      "update games set title = 'B', title_key = 'b', cover_url = '/images/b.webp' where title = 'Sugar Rush'",
    );
    await dashboard.post("/games/bulk-add");
    expect(await jobSays("İşlem tamamlandı")).toContain("Eklenen 5 Atlanan 663 Hata 0");
  });

  test("after a crash it is simply started again", async () => {
    const folder = newFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    standIns.ai.replies.push("ok", "hang");
    const first = await start(standIns.aiSettings, folder);
    await first.dashboard.post("/games/bulk-add");
    await first.jobSays("Eklenen 1 ");
    await first.makara.stop("SIGKILL");

    const { makara, dashboard, jobSays } = await start({}, folder);
    addCatalogueExcept(makara, 5);
    await jobSays("Süren bir işlem yok");
    await dashboard.post("/games/bulk-add");
    await jobSays("Eklenen 4 Atlanan 664 Hata 0");
  });
});

describe("missing descriptions", () => {
  test("are written, and none is overwritten, not even one written meanwhile", async () => {
    const { makara, dashboard, jobSays } = await start(standIns.aiSettings);
    await makara.addGame({ title: "Yazılı", description: "Elle yazıldı" });
    await makara.addGame({ title: "Boş" });
    const raced = await makara.addGame({ title: "Sonradan" });
    expect((await dashboard.get("/games/describe")).words).toContain("Açıklaması olmayan 2 oyun");

    standIns.ai.replies.push("rateLimit");
    await dashboard.post("/games/describe");
    await makara.admin("PUT", `/api/games/${raced._id}`, { description: "Bu arada yazıldı" });
    await jobSays("İşlem tamamlandı");
    expect(
      makara.sql("select description from games order by seq").map(({ description }) => description),
    ).toEqual(["Elle yazıldı", AI_TEXT, "Bu arada yazıldı"]);
    expect((await dashboard.get("/games/describe")).words).toContain("Açıklaması eksik oyun yok");
  });

  test("a game that can't be saved is counted, and a wrong key ends the job", async () => {
    standIns.ai.replies.push("ok", "wrongKey");
    const { makara, dashboard, jobSays } = await start({ ...standIns.aiSettings, STARTER_GAMES: "1" });
    refuseWrites(makara, "update on games");
    await dashboard.post("/games/describe");
    expect(await jobSays("İşlem durduruldu")).toContain("Eklenen 0 Atlanan 0 Hata 2");
    expect(standIns.ai.requests).toHaveLength(2);
  });
});
