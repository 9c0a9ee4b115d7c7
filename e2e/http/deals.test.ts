// A sponsor's share, and what a campaign says of itself.
import { expect, test } from "vitest";
import { at, countOf, FORM, start } from "../support/campaigns.js";
import { openDashboard } from "../support/panel.js";

test("a sponsor comes before an oversold campaign, and the form names whom it squeezes out", async () => {
  const { makara, data, addCampaign, gamePages, see } = await start();
  const panel = await openDashboard(makara);
  const slots = ["gameTop"];
  const oversold = await addCampaign({ name: "Kalabalık", slots, goalImpressions: 900_000 });
  const rest = await addCampaign({ name: "Artan", slots, price: 12_000 });
  const [paced] = [
    await makara.addAd({ campaignId: oversold._id }),
    await makara.addAd({ campaignId: rest._id }),
  ];
  expect((await panel.get(`/admin/campaigns/${rest._id}`)).words).toMatch(
    /Durum Gösterilmiyor.*Alanlarının tamamını "Kalabalık" alıyor.*Kahve +Gösterilmiyor/,
  );

  const add = (fields) =>
    panel.post("/admin/campaigns/new", { ...FORM, name: "Sponsor", slots, deal: "share", ...fields });
  expect((await add({ sharePercent: "", goalImpressions: "5" })).words).toContain("Pay 1 ile 100 arasında");
  const warned = await add({ sharePercent: "100" });
  expect([warned.status, warned.words]).toEqual([
    409,
    expect.stringMatching(/Hedefine ulaşamayabilecek kampanya: "Kalabalık".*ücretli kampanya: "Artan"/),
  ]);
  const added = await add({ sharePercent: "%40", goalImpressions: "5" });
  expect((await panel.follow(added)).words).toMatch(
    /Henüz reklamı yok.*Gösterilmiyor.*Reklam Ekle.*Başlangıç günü geçmişte/,
  );
  const [sponsor] = await data("GET", "campaigns");
  expect(sponsor).toMatchObject({ sharePercent: 40, goalImpressions: null, deliveredPercent: null });
  const ad = await makara.addAd({ campaignId: sponsor._id });
  const pages = await gamePages(50);
  expect(Math.abs(countOf(pages, "topBanner", ad) - 20)).toBeLessThanOrEqual(2);
  expect(countOf(pages, "topBanner", ad) + countOf(pages, "topBanner", paced)).toBe(50);

  await Promise.all([ad, paced, paced].map((one) => see(one, "gameTop")));
  const link = /\/rapor\/\w+/.exec(
    (await panel.follow(await panel.post(`/admin/campaigns/${sponsor._id}/share`, {}))).text,
  )[0];
  expect((await panel.get(`/admin/..${link}`)).words).toMatch(/Anlaşılan pay +%40 *, gerçekleşen +%33,3/);

  const second = { ...sponsor, name: "İkinci", startsAt: at("2027-04-30"), endsAt: at("2027-05-09") };
  const refused = await makara.admin("POST", "/api/campaigns", { ...second, sharePercent: 61 });
  expect([refused.status, refused.body.error]).toEqual([
    409,
    expect.stringMatching(/30\.04\.2027.*%40 satılmış \("Sponsor"\).*%60 kalıyor/),
  ]);
  expect((await makara.admin("PUT", `/api/campaigns/${sponsor._id}`, { goalImpressions: 5 })).status).toBe(
    400,
  );
  await data("DELETE", `campaigns/${sponsor._id}`);
  await addCampaign({ ...second, sharePercent: 61 });
  expect((await panel.post("/admin/trash", { id: sponsor._id })).words).toContain("%100'ü geçemez");
});

test("a sponsor keeps its share while pages come from the cache, though the rest of its slot is empty", async () => {
  const { makara, addCampaign, onHome } = await start();
  const ad = await makara.addAd({ campaignId: (await addCampaign({ sharePercent: 50 }))._id });
  const shown = [];
  for (let round = 0; round < 40; round++)
    shown.push(...(await Promise.all(Array.from({ length: 10 }, onHome))));
  expect(new Set(shown.slice(-150))).toEqual(new Set([ad._id, undefined]));
});

test("a broken picture bends nobody's share, and its campaign says that it isn't shown", async () => {
  const { makara, data, addCampaign, gamePages } = await start();
  const slots = ["gameTop"];
  const [sponsor, rival] = [
    await addCampaign({ slots, sharePercent: 40 }),
    await addCampaign({ slots, goalImpressions: 9000 }),
  ];
  const [ad] = [
    await makara.addAd({ campaignId: sponsor._id }),
    await makara.addAd({ campaignId: rival._id }),
  ];
  for (let count = 0; count < 50; count++) {
    const [
      {
        topBanner: { adId },
      },
    ] = await gamePages(1);
    // Once the rival's picture is known to be dead, the rest of the slot is mostly empty.
    const isFailed = adId && adId !== ad._id;
    await makara.call("POST", `/tally?slot=gameTop&ad=${adId ?? ""}${isFailed ? "&failed=" : ""}`);
  }
  const { impressions, deliveredPercent } = await data("PUT", `campaigns/${sponsor._id}`, {
    sharePercent: 80,
  });
  expect([Math.abs(impressions - 20) <= 2, deliveredPercent]).toEqual([true, impressions * 2]);
  expect((await (await openDashboard(makara)).get("/admin/campaigns")).words).toMatch(
    /(?=.*Resmi ziyaretçilerde açılmıyor).*Anlaşılan pay +%80 +\(önceki paylarla ortalaması %40\)/,
  );
});

test("a renewal leaves an ended ad ended, reports tell the two apart, and a replaced picture keeps its counts", async () => {
  const { makara, data, addCampaign, see } = await start();
  const panel = await openDashboard(makara);
  const { _id } = await addCampaign();
  const ad = await makara.addAd({ campaignId: _id, imageUrl: "/images/eski.webp", endsAt: at("2027-04-15") });
  await Promise.all([see(ad), see(ad)]);
  await data("PUT", `ads/${ad._id}`, { imageUrl: "/images/yeni.webp" });
  await see(ad);
  const copied = await panel.post(`/admin/campaigns/${_id}/renew`, {
    ...FORM,
    startsAt: "2027-05-01",
    endsAt: "2027-05-31",
  });
  expect((await panel.follow(copied)).words).toMatch(
    /Hiçbir reklamı gösterilemiyor: kendi tarihleri.*Son gün 14\.04\.2027/,
  );
  expect((await panel.get("/admin/reports")).words).toContain("Kahve (Bahar, 01.04.2027)");

  await data("DELETE", `ads/${ad._id}`);
  const link = /\/rapor\/\w+/.exec(
    (await panel.follow(await panel.post(`/admin/campaigns/${_id}/share`, {}))).text,
  )[0];
  const [page, csv] = [await makara.call("GET", link), await makara.call("GET", `${link}/csv`)];
  expect(page.text).toMatch(
    /src="\/images\/eski\.webp".*?<td>2<\/td>.*src="\/images\/yeni\.webp".*?<td>1<\/td>/,
  );
  expect(page.text + csv.text).not.toContain("silindi");
});

test("a campaign says what the ceiling left out", async () => {
  const { makara, addCampaign } = await start({ COUNT_LIMIT: "" });
  const panel = await openDashboard(makara);
  const { _id } = await addCampaign();
  const ad = await makara.addAd({ campaignId: _id });
  const seeAs = (_, phone) =>
    makara.call("POST", `/tally?ad=${ad._id}&slot=home`, undefined, { "User-Agent": `node ${phone}` });
  await Promise.all(Array.from({ length: 305 }, seeAs));
  expect((await panel.get(`/admin/campaigns/${_id}`)).words).toContain(
    "5 gösterim sayılmadı: Aynı IP adresinden günlük",
  );
});

test("a report compares no day from before the first count, draws one day by its hours, and has no tab for an unused API", async () => {
  const { makara, see } = await start();
  const panel = await openDashboard(makara);
  makara.sql(`with recursive days(n) as (select 1 union all select n + 1 from days where n < 40)
    insert into site_days select date('2027-04-10', -n || ' days'), 100, 0, 0 from days`);
  const month = (await panel.get("/admin/reports")).words;
  expect(month).toMatch(/Ziyaretçi 2\.900 Görüntülenme(?!.*Fark)/s);
  expect((await panel.get("/admin/reports?range=7d")).words).toContain("Ziyaretçi 600 Aynı");
  expect(month).not.toContain("API");
  expect((await panel.get("/admin/reports?range=year")).words).not.toContain("Fark");

  const ad = await makara.addAd();
  await see(ad);
  await makara.setClock(at("2027-04-10", "21:30"));
  await Promise.all([see(ad), see(ad)]);
  await makara.setClock(at("2027-04-10", "22:30"));
  expect(
    (await (await openDashboard(makara)).get("/admin/reports?range=today&chart=impressions")).words,
  ).toMatch(/En yüksek, 21:00–22:00: +2 /);
});
