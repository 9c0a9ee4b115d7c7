// /reklam-ver: what is public, and when.
import { expect, test } from "vitest";
import { ADVERTISE_TAB, publish, seedTraffic } from "../support/advertise.js";
import { at, start } from "../support/campaigns.js";
import { addAccount, EDITOR, openDashboard, wordsOf } from "../support/panel.js";

const PATH = "/reklam-ver";
const read = async (makara) => wordsOf((await makara.call("GET", PATH)).text);
const unpublish = (makara) => publish(makara, { hasAdvertisePage: [] });

test("the page and the links to it come and go with the switch, under a flood too", async () => {
  const { makara } = await start();
  const panel = await openDashboard(makara);
  const paths = [PATH, `${PATH}.data`, "/", "/game/oyun", "/iletisim", "/sitemap.xml"];
  /** Enough requests for the front to answer from its cache. */
  async function flood() {
    const results = [];
    for (const path of paths) {
      const answers = await Promise.all(Array.from({ length: 35 }, () => makara.call("GET", path)));
      const linksIn = (text) => text.match(/<a [^>]*href="\/reklam-ver"|reklam-ver<\/loc>/g)?.length ?? 0;
      results.push(...new Set(answers.map(({ status, text }) => `${status} ${linksIn(text)}`)));
    }
    return results;
  }
  const unpublished = ["404 0", "404 0", "200 0", "200 0", "200 0", "200 0"];
  expect(await flood()).toEqual(unpublished);
  expect(await read(makara)).toBe(wordsOf((await makara.call("GET", "/yok")).text));
  expect((await makara.call("POST", PATH, "")).status).toBe(404);

  await panel.save(ADVERTISE_TAB, { hasAdvertisePage: "on" });
  expect(await flood()).toEqual(["200 0", "200 0", "200 2", "200 3", "200 1", "200 1"]);
  expect((await makara.call("GET", PATH)).headers.get("Cache-Control")).toMatch(/^public/);
  await panel.save(ADVERTISE_TAB, { hasAdvertisePage: [] });
  expect(await flood()).toEqual(unpublished);
});

test("an editor can't publish it, and the other tabs leave it as it is", async () => {
  const { makara } = await start();
  await addAccount(makara);
  const editor = await openDashboard(makara, EDITOR);
  expect((await editor.post(ADVERTISE_TAB, { hasAdvertisePage: "on" })).status).toBe(403);
  expect((await makara.call("GET", PATH)).status).toBe(404);

  await publish(makara, { advertiseArticle: "## Biz kimiz?\n\n<b>Nar</b>" });
  const panel = await openDashboard(makara);
  await panel.save("/admin/settings", { contactText: "genel@example.com", gameSplash: [] });
  const { text } = await makara.call("GET", PATH);
  expect(text).toMatch(/<h2[^>]*>Biz kimiz\?.*&lt;b&gt;Nar.*href="mailto:genel@example.com"/s);
  expect(wordsOf(text)).toContain("Ana Sayfa Splash");
  expect(wordsOf(text)).not.toContain("Oyun Splash");
  await publish(makara, { advertiseContact: "reklam@example.com" });
  expect(await read(makara)).toMatch(/Bize Ulaşın +reklam@example.com +18\+.*YEDAM/);
});

test("an earlier site's /reklam-ver/ redirects while ours is unpublished", async () => {
  const { makara, data } = await start();
  await data("POST", "pages", { title: "Eski", article: "Yazın.", oldAddresses: [`${PATH}/`] });
  const leadsTo = async (path) => (await makara.call("GET", path)).headers.get("Location");
  expect([await leadsTo(PATH), await leadsTo(`${PATH}/`)]).toEqual(["/yazi/eski", "/yazi/eski"]);
  await publish(makara);
  expect((await makara.call("GET", `${PATH}/`)).text).toContain(
    `rel="canonical" href="${makara.url}${PATH}"`,
  );
  await unpublish(makara);
  expect(await leadsTo(`${PATH}/`)).toBe("/yazi/eski");
});

test("it has the site's figures and free slots, and nothing of a deal or a stranger's tag", async () => {
  const { makara, addCampaign } = await start();
  seedTraffic(makara, "2027-04-10");
  await publish(makara);
  expect(await read(makara)).toMatch(/Son 30 Gün Ziyaretçi 90.000 Günde Ortalama 3.000 Görüntülenme 255.000/);
  expect(await read(makara)).toContain(
    "Google 54.000 %56 Doğrudan 21.000 %22 Instagram 12.000 %13 Telegram 3.000 %3 Diğer 6.000 %6",
  );

  await addCampaign({ goalImpressions: 9_000_000, price: 987_654 });
  await addCampaign({ slots: ["gameTop"], sharePercent: 25, endsAt: at("2027-06-01") });
  const words = await read(makara);
  expect(words).toMatch(
    /Ana Sayfa Üstü .*?343×120 px Aylık Gösterim 124.000 Nisan 2027 \(kalan\) Dolu Mayıs 2027 124.000 boş/,
  );
  expect(words).toMatch(/Oyun Üstü .*?Aylık Gösterim 279.000 .*?Mayıs 2027 209.250 boş/);
  for (const path of [PATH, `${PATH}.data`])
    expect((await makara.call("GET", path)).text).not.toMatch(/Bahar|Kahve|987.?654|rakip-site|booked/);
});

test("a new site says that it has no forecast, and its figures follow within a minute", async () => {
  const { makara } = await start();
  await publish(makara);
  expect(await read(makara)).toMatch(/henüz ziyaretçi sayılmadı.*henüz tahmin yok/s);
  expect(await read(makara)).not.toMatch(/Dolu|\d boş|Bize Ulaşın/);
  await makara.call("POST", "/tally?game=oyun&page=/&utm_source=dolandirici");
  expect(await read(makara)).toContain("henüz ziyaretçi sayılmadı");
  await makara.setClock(at("2027-04-10", "12:02"));
  expect(await read(makara)).toMatch(/Ziyaretçi 1 Günde Ortalama 1 Görüntülenme 1 .*Diğer 1 %100/);
});
