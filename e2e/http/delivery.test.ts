// Requests that no person sees change nothing that people get, and a status says what is true now.
import { expect, test } from "vitest";
import { at, countOf, start } from "../support/campaigns.js";
import { openDashboard, wordsOf } from "../support/panel.js";

const GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const PHONE = "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36";

/** What the campaign's screen, its ads' rows, its proof and the dashboard say. */
async function wordsAbout(makara, { _id }) {
  const panel = await openDashboard(makara);
  const shared = await panel.follow(await panel.post(`/admin/campaigns/${_id}/share`, {}));
  return {
    screen: (await panel.get(`/admin/campaigns/${_id}`)).words,
    proof: wordsOf((await makara.call("GET", /\/rapor\/\w+/.exec(shared.text)[0])).text),
    dashboard: (await panel.get("/admin/dashboard")).words,
  };
}

test.each([GOOGLEBOT, PHONE])(
  "pages that %s never looks at keep no campaign from its goal",
  async (agent) => {
    const { makara, data, addCampaign, onHome, see } = await start();
    const campaign = await addCampaign({ goalImpressions: 80 });
    const ad = await makara.addAd({ campaignId: campaign._id });
    const house = await makara.addAd();
    const crawl = () => makara.call("GET", "/", undefined, { "User-Agent": agent });
    for (const time of ["02:00", "03:30"]) {
      await makara.setClock(at("2027-04-30", time));
      for (let count = 0; count < 150; count++) await crawl();
    }
    await makara.setClock(at("2027-04-30", "23:00"));
    expect(Object.values(await wordsAbout(makara, campaign)).join()).not.toMatch(/Gösterilmiyor|açılmıyor/);
    for (let count = 0; count < 80; count++) {
      await crawl();
      expect(await onHome()).toBe(ad._id);
      await see(ad);
    }
    expect([(await data("GET", `campaigns/${campaign._id}`)).impressions, await onHome()]).toEqual([
      80,
      house._id,
    ]);
  },
);

test("a picture that fails for many visitors is dead on every screen, and leaves most of its slot, until it is seen", async () => {
  const { makara, data, addCampaign, see, gamePages } = await start({ COUNT_LIMIT: "", TRUST_PROXY: "1" });
  const house = await makara.addAd({ name: "Kendi", imageUrl: "/images/kendi.webp" });
  const campaign = await addCampaign({ goalImpressions: 900, slots: ["gameTop"] });
  const ad = await makara.addAd({ name: "Afiş", campaignId: campaign._id });
  async function fail(addressOf) {
    for (let count = 0; count < 20; count++)
      await makara.call("POST", `/tally?slot=gameTop&ad=${ad._id}&failed=`, undefined, {
        "X-Forwarded-For": `203.0.113.${addressOf(count)}`,
      });
  }
  // One visitor with an ad blocker.
  await fail(() => 200);
  expect(countOf(await gamePages(10), "topBanner", house)).toBe(0);

  await fail((count) => count);
  expect(countOf(await gamePages(), "topBanner", house)).toBeGreaterThan(50);
  const dead = await wordsAbout(makara, campaign);
  expect(dead.screen).toMatch(/Durum Gösterilmiyor.*Afiş +Gösterilmiyor.*Resmi ziyaretçilerde açılmıyor/);
  expect(dead.proof).toContain("Durum Gösterilmiyor");
  expect(dead.dashboard).toMatch(
    /hiç gösterilmiyor; resmi ziyaretçilerde.*Afiş +Gösterilmiyor.*Kendi +Yayında/,
  );

  await see(ad, "gameTop");
  expect(countOf(await gamePages(10), "topBanner", house)).toBe(0);
  expect(Object.values(await wordsAbout(makara, campaign)).join()).not.toContain("österilmiyor");

  await fail((count) => 100 + count);
  await data("PUT", `ads/${ad._id}`, { imageUrl: "/images/yeni.webp" });
  expect(Object.values(await wordsAbout(makara, campaign)).join()).not.toContain("österilmiyor");
});

test("an ad whose picture our check found gone isn't called running", async () => {
  const { makara, addCampaign } = await start();
  const campaign = await addCampaign();
  const imageUrl = "https://afis.example/a.png";
  await makara.addAd({ name: "Afiş", campaignId: campaign._id, imageUrl });
  makara.sql(
    "insert into link_marks values ('picture', ?, 'gone', ?, null)",
    imageUrl,
    Date.parse(at("2027-04-10")),
  );
  const { screen, proof } = await wordsAbout(makara, campaign);
  expect(screen).toMatch(/Durum Gösterilmiyor.*Afiş +Gösterilmiyor/);
  expect(proof).toContain("Durum Gösterilmiyor");
});

test("a paid campaign that is paused has a line, and once resumed is judged by the time since", async () => {
  const { makara, data, addCampaign, see } = await start();
  const campaign = await addCampaign({ startsAt: at("2027-04-10"), goalImpressions: 210, price: 12_000 });
  const [ad, house] = [await makara.addAd({ name: "Afiş", campaignId: campaign._id }), await makara.addAd()];
  async function passDay(day, one, count) {
    await makara.setClock(at(`2027-04-${day}`, "20:00"));
    await Promise.all(Array.from({ length: count }, () => see(one)));
  }
  for (const day of [10, 11, 12]) await passDay(day, ad, 10);
  await data("PUT", `campaigns/${campaign._id}`, { isPaused: true });
  for (const day of [15, 16]) await passDay(day, house, 100);
  expect((await wordsAbout(makara, campaign)).dashboard).toContain(
    '"Bahar" kampanyası duraklatılmış duruyor',
  );

  await data("PUT", `campaigns/${campaign._id}`, { isPaused: false });
  const resumed = await wordsAbout(makara, campaign);
  expect(resumed.screen).toMatch(/Durum Yayında.*Afiş +Yayında/);
  expect(resumed.proof).toContain("Durum Yayında");
  expect(Object.values(resumed).join()).not.toMatch(/österilmiyor|Tahmini sonuç|bu gidişle|duraklatılmış/);

  for (const day of [17, 18]) await passDay(day, ad, 15);
  expect((await wordsAbout(makara, campaign)).screen).toContain("Tahmini sonuç 210 gösterim");
});
