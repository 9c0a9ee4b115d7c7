import { expect, test } from "vitest";
import { at, countOf, FORM, start, TERMS } from "../support/campaigns.js";
import { runMakara } from "../support/makara.js";
import { openDashboard, wordsOf } from "../support/panel.js";
import { readCsv } from "../support/reports.js";
import { picture } from "../support/stand-ins.js";

test("the API lists, creates, reads, updates and deletes them, and only with a token", async () => {
  const { makara, data } = await start();
  const created = await makara.admin("POST", "/api/campaigns", {
    ...TERMS,
    slots: ["grid", "home", "grid"],
    price: 1250.5,
  });
  const campaign = created.body.data;
  expect(created.status).toBe(201);
  expect(campaign).toMatchObject({
    slots: ["home", "grid"],
    price: 1250.5,
    goalImpressions: null,
    impressions: 0,
    clicks: 0,
  });
  const path = `campaigns/${campaign._id}`;
  expect(await data("PUT", path, { ...campaign, impressions: 9, goalImpressions: 500 })).toEqual({
    ...campaign,
    goalImpressions: 500,
  });
  expect([await data("GET", path)]).toEqual(await data("GET", "campaigns"));

  const wrong = await makara.admin("POST", "/api/campaigns", {
    slots: ["api"],
    price: -1,
    goalImpressions: 0,
  });
  expect([wrong.status, Object.keys(wrong.body.fields)]).toEqual([
    400,
    ["name", "advertiser", "startsAt", "endsAt", "slots", "goalImpressions", "price"],
  ]);
  for (const change of [
    { endsAt: at("2027-03-01") },
    { endsAt: at("2030-01-01") },
    { slots: [] },
    { startsAt: null },
  ])
    expect(Object.keys((await makara.admin("PUT", `/api/${path}`, change)).body.fields)).toEqual(
      Object.keys(change),
    );
  await expect(makara.addAd({ campaignId: "yok" })).rejects.toThrow("Kampanya bulunamadı");
  for (const [method, address] of [
    ["GET", "campaigns"],
    ["POST", "campaigns"],
    ["GET", path],
    ["PUT", path],
    ["DELETE", path],
  ])
    expect((await makara.call(method, `/api/${address}`)).status).toBe(401);

  const ad = await makara.addAd({ campaignId: campaign._id });
  expect(await data("DELETE", path)).toEqual({ _id: campaign._id });
  for (const method of ["GET", "DELETE"])
    expect((await makara.admin(method, `/api/${path}`)).status).toBe(404);
  expect(await data("GET", "ads")).toEqual([{ ...ad, isActive: false, campaignId: null }]);
  await (await openDashboard(makara)).post("/admin/trash", { kind: "campaign", id: campaign._id });
  expect(await data("GET", "ads")).toEqual([ad]);
});

test("its ads run only in its dates and slots, while it isn't paused, and never through the API's slot calls", async () => {
  const { makara, data, addCampaign, onHome, gamePages, see } = await start();
  const campaign = await addCampaign({ startsAt: at("2027-04-11") });
  const ad = await makara.addAd({ campaignId: campaign._id });
  expect(await onHome()).toBeUndefined();
  await makara.setClock(at("2027-04-11"));
  expect(await onHome()).toBe(ad._id);
  expect(countOf(await gamePages(2), "topBanner", ad)).toBe(0);
  expect((await makara.call("GET", "/api/ads/banner")).body.success).toBe(false);
  await Promise.all([see(ad), see(ad, "gameTop")]);

  await data("PUT", `campaigns/${campaign._id}`, { isPaused: true });
  expect(await onHome()).toBeUndefined();
  await data("PUT", `campaigns/${campaign._id}`, { isPaused: false });
  await makara.setClock(at("2027-05-01"));
  expect(await onHome()).toBeUndefined();
  // What it delivered stays its own when the ad moves on.
  await data("PUT", `ads/${ad._id}`, { campaignId: null });
  await see(ad);
  expect((await data("GET", `campaigns/${campaign._id}`)).impressions).toBe(1);
});

test("one with a goal comes first until it has what is due, and stops at its goal", async () => {
  const { makara, addCampaign, onHome, see } = await start();
  const house = await makara.addAd({ weight: 100 });
  const ad = await makara.addAd({ campaignId: (await addCampaign({ goalImpressions: 30 }))._id });
  async function deliver() {
    let count = 0;
    // A token keeps the cache out of it.
    for (; (await makara.admin("GET", "/")).text.includes(ad._id); count++) await see(ad);
    return count;
  }
  expect([await deliver(), await onHome()]).toEqual([10, house._id]);
  await makara.setClock(at("2027-04-30", "23:00"));
  expect([await deliver(), await onHome()]).toEqual([20, house._id]);
});

test("given more days, it spreads what is left over them instead of leaving the site", async () => {
  const { makara, data, addCampaign, see } = await start();
  const { _id } = await addCampaign({ goalImpressions: 90 });
  const ad = await makara.addAd({ campaignId: _id });
  async function deliver() {
    let count = 0;
    for (; (await makara.admin("GET", "/")).text.includes(ad._id); count++) await see(ad);
    return count;
  }
  expect(await deliver()).toBe(28);
  await data("PUT", `campaigns/${_id}`, { endsAt: at("2027-06-10", "12:00") });
  await data("PUT", `campaigns/${_id}`, { name: "Uzun bahar" });
  await makara.setClock(at("2027-04-13", "11:00"));
  expect(await deliver()).toBe(4);
});

test("more pictures don't raise an address's ceiling", async () => {
  const { makara, data, addCampaign } = await start({ COUNT_LIMIT: "1" });
  const { _id } = await addCampaign();
  for (const ad of [await makara.addAd({ campaignId: _id }), await makara.addAd({ campaignId: _id })])
    for (let count = 0; count < 8; count++)
      await fetch(`${makara.url}/tally?ad=${ad._id}&slot=home`, {
        method: "POST",
        headers: { "User-Agent": `node ${count}` },
      });
  expect((await data("GET", `campaigns/${_id}`)).impressions).toBe(10);
});

test("weights hold in each slot, and more ads don't give a campaign more showings", async () => {
  const { makara, data, addCampaign, gamePages } = await start();
  const [heavy, light] = [await makara.addAd({ weight: 100 }), await makara.addAd()];
  for (const place of ["topBanner", "bottomBanner"])
    expect(countOf(await gamePages(), place, light)).toBeLessThanOrEqual(3);

  await data("PUT", `ads/${heavy._id}`, { weight: 1 });
  const { _id } = await addCampaign({ slots: ["gameTop", "gameBottom"] });
  for (let count = 0; count < 5; count++) await makara.addAd({ campaignId: _id });
  const pages = await gamePages();
  for (const place of ["topBanner", "bottomBanner"])
    for (const ad of [heavy, light]) expect(Math.abs(countOf(pages, place, ad) - 33)).toBeLessThanOrEqual(3);
  expect(pages.filter((page) => page.topBanner.adId === page.bottomBanner.adId)).toEqual([]);
});

test("pictures become ads in the slots that suit them, and those that can't be shown are named", async () => {
  const { makara, data, addCampaign } = await start();
  const { _id } = await addCampaign({ slots: ["home", "grid", "gameSplash"] });
  const panel = await openDashboard(makara);
  const file = async (width, height) =>
    new File([await picture(width, height).png().toBuffer()], `${width}_${height}.png`);
  const sizes = [
    [320, 50],
    [320, 100],
    [728, 90],
    [300, 250],
    [320, 480],
    [1080, 1920],
    [6, 2],
  ];
  const images = [...(await Promise.all(sizes.map((size) => file(...size)))), new File(["x"], "not.txt")];
  const upload = (fields, id = _id) =>
    panel.post(`/admin/campaigns/${id}/pictures`, { href: "example.com/bahar", squares: "both", ...fields });

  expect((await upload({ href: "", images })).words).toContain("Hedef URL gerekli");
  expect((await upload({ images: Array(21).fill(images[0]) })).words).toContain("en fazla 20 resim");
  expect((await upload({ images: images.at(-1) })).text).toMatch(
    /not\.txt eklenmedi.*value="example.com\/bahar"/s,
  );
  expect((await upload({ images })).words).toMatch(
    /6 reklam eklendi\. +6_2\.png eklenmedi: Resim çok küçük.*not\.txt eklenmedi: Lütfen geçerli/,
  );
  const common = { campaignId: _id, href: "https://example.com/bahar", isActive: true };
  const upright = { ...common, adType: "square", isSplash: true, isInGrid: false };
  expect((await data("GET", "ads")).reverse()).toMatchObject([
    ...["320 50", "320 100", "728 90"].map((name) => ({ ...common, name, adType: "horizontal" })),
    { ...upright, isInGrid: true },
    upright,
    { ...upright, imageUrl: expect.stringMatching(/-750x1333\.webp$/) },
  ]);
  expect((await panel.get(`/admin/campaigns/${_id}`)).words).toMatch(
    /300 250 +Yayında +Oyun Listesi, Oyun Splash/,
  );

  const banners = await addCampaign();
  const byAddress = (imageUrl) => upload({ imageUrl }, _id);
  expect((await byAddress("javascript:1")).text).toMatch(/<details[^>]* open.*aria-invalid="true"/s);
  const [{ imageUrl }] = await data("GET", "ads");
  expect((await byAddress(imageUrl)).status).toBe(303);
  expect((await byAddress("/images/yok.png")).words).toContain("yok.png açılamadı ve 'Yatay' olarak eklendi");
  expect((await data("GET", "ads")).slice(0, 2)).toMatchObject([
    { ...common, name: "yok", adType: "horizontal" },
    { ...upright, imageUrl },
  ]);
  expect((await upload({ images: images[4] }, banners._id)).words).toContain("eklendi, ama gösterilmeyecek");
  expect((await panel.get(`/admin/campaigns/${banners._id}`)).words).toMatch(
    /Gösterilmiyor.*kampanyanın alanlarına uymuyor.*uyduğu alanlar: Ana Sayfa Splash, Oyun Splash/,
  );
});

test("the form warns before it overbooks, once there is a week to go by", async () => {
  const { makara, data } = await start();
  const panel = await openDashboard(makara);
  const addDay = (day) => makara.sql("insert into slot_days values (?, 'home', 1000)", `2027-04-0${day}`);
  [4, 5, 6, 7, 8, 9].forEach(addDay);
  expect((await panel.get("/admin/campaigns")).words).toContain("Henüz bilinmiyor");
  // Counting began late on that day.
  makara.sql("insert into slot_days values ('2027-04-03', 'home', 5)");

  const may = { ...FORM, deal: "goal", startsAt: "2027-05-01", endsAt: "2027-05-30" };
  const add = (fields) => panel.post("/admin/campaigns/new", { ...may, ...fields });
  expect((await add({ goalImpressions: "20.000" })).status).toBe(303);
  expect((await panel.get("/admin/campaigns?from=2027-05-01&to=2027-05-30")).words).toContain(
    "Ana Sayfa Üstü 30.000 20.000 10.000",
  );
  const warned = await add({ goalImpressions: "16.000", price: "4.999,90" });
  expect([warned.status, warned.words]).toEqual([
    409,
    expect.stringMatching(/yaklaşık 6\.000 gösterim eksik.*kampanya: "Bahar".*Yine de kaydet/),
  ]);
  expect(warned.text).toContain('value="4.999,90"');
  const { location } = await add({ goalImpressions: "16.000", overbook: "on" });
  expect((await panel.get("/admin/campaigns?from=2027-05-01&to=2027-06-30")).words).toMatch(
    /Mayıs 2027.*5\.000 +fazla satıldı.*Haziran 2027.*Ana Sayfa Üstü 30\.000 0 30\.000/,
  );
  // What was accepted once isn't asked again at each edit.
  expect(
    (
      await panel.post(location.replace("/pictures", "/edit"), {
        ...may,
        goalImpressions: "16.000",
        name: "Yaz",
      })
    ).status,
  ).toBe(303);
  expect((await data("GET", "campaigns")).map(({ name }) => name)).toEqual(["Yaz", "Bahar"]);
  expect((await panel.get("/admin/campaigns?from=2027-05-09&to=2027-05-01")).words).toContain(
    "başlangıçtan önce olamaz",
  );
});

test("its link proves its delivery and nothing else, and stays revoked through a restore", async () => {
  const { makara, addCampaign, see } = await start();
  const { _id } = await addCampaign({ goalImpressions: 1000, price: 98_765 });
  const ad = await makara.addAd({ name: "=Afiş", campaignId: _id, imageUrl: "/images/afis.webp" });
  const other = await makara.addAd({ name: "Başkasının" });
  await Promise.all([see(ad), see(ad), see(other), makara.call("POST", `/api/ads/${ad._id}/click`)]);
  await makara.call("GET", `/go/${ad._id}?slot=home&seen=1`);
  await makara.admin("PUT", `/api/ads/${ad._id}`, {
    name: "Başkasının",
    imageUrl: "/images/b.webp",
    campaignId: null,
  });
  const panel = await openDashboard(makara);
  const share = `/admin/campaigns/${_id}/share`;
  const link = /\/rapor\/[0-9a-f]{64}/.exec(
    (await panel.follow(await panel.post(share, { intent: "create" }))).text,
  )[0];

  const [page, loaded, csv] = await Promise.all(
    ["", ".data", "/csv"].map((end) => makara.call("GET", `${link}${end}?ad=${other._id}&campaign=`)),
  );
  expect(wordsOf(page.text)).toMatch(
    /Kahve Durağı.*01\.04\.2027 – 30\.04\.2027.*2 +\/ 1\.000 gösterim.*=Afiş +10\.04\.2027 2 1 .*Ana Sayfa Üstü 2 1 .*10\.04\.2027 2 1/,
  );
  expect(page.text).toContain('src="/images/afis.webp"');
  expect(readCsv(csv.text).map(Object.values)).toEqual([
    ["10.04.2027", "'=Afiş", "Ana sayfa üstü", "2", "1", "50"],
  ]);
  for (const { text, headers } of [page, loaded, csv]) {
    expect(text).not.toMatch(/98\.?765|Başkasının|doğrulanmamış/);
    expect([headers.get("Cache-Control"), headers.get("Referrer-Policy")]).toEqual([
      "no-store",
      "no-referrer",
    ]);
  }
  const rules = /href="([^"]+)">Sayım Kurallarının Tamamı/.exec(page.text)[1];
  expect((await makara.call("GET", rules)).text).toContain("Neyi Saymıyoruz?");
  const filtered = (await panel.get(`/admin/reports?campaign=${_id}`)).words;
  expect(filtered).toMatch(/Gösterim 2\s+Tıklama 1 /);

  const { folder } = makara;
  await runMakara(["backup", "a.tar.gz"], { folder });
  await panel.post(share, { intent: "revoke" });
  for (const end of ["", "/csv"]) expect((await makara.call("GET", link + end)).status).toBe(404);
  const inBrowser = await makara.call("GET", `${link}/csv`, undefined, { Accept: "text/html" });
  expect(inBrowser.headers.get("Location")).toBe(link);
  makara.child.kill();
  await makara.ended;
  expect((await runMakara(["restore", "a.tar.gz"], { folder })).code).toBe(0);
  expect(makara.sql("select name, share_token from campaigns")).toEqual([
    { name: "Bahar", share_token: null },
  ]);
});

test("deleting one records no change to an ad that has left the trash", async () => {
  const { makara, data, addCampaign } = await start();
  const { _id: campaignId } = await addCampaign();
  const [purged, trashed] = [await makara.addAd({ campaignId }), await makara.addAd({ campaignId })];
  await data("DELETE", `ads/${purged._id}`);
  makara.sql("delete from trash");
  await data("DELETE", `ads/${trashed._id}`);
  await data("DELETE", `campaigns/${campaignId}`);
  expect(makara.sql("select item_id from history_items where kind = 'ad' and action = 'changed'")).toEqual([
    { item_id: trashed._id },
  ]);
});
