// What is earned and owed, renewing a deal, and what an advertiser's link shows.
import { expect, test } from "vitest";
import { at, FORM, start } from "../support/campaigns.js";
import { openDashboard, wordsOf } from "../support/panel.js";
import { readCsv } from "../support/reports.js";

const MAY = { ...FORM, name: "Yaz", startsAt: "2027-05-01", endsAt: "2027-05-31" };

async function linkOf(panel, path) {
  return /\/rapor\/\w+/.exec((await panel.follow(await panel.post(path, {}))).text)[0];
}

/** All that a link gives, or its status if that is nothing. */
async function readLink(makara, link, query = "") {
  const answers = await Promise.all(
    ["", ".data", "/csv"].map((end) => makara.call("GET", link + end + query)),
  );
  return answers[0].status === 200 ? answers.map(({ text }) => wordsOf(text)).join("\n") : answers[0].status;
}

test("a month opens into its campaigns, is downloaded, and is in the API", async () => {
  const { makara, data, addCampaign, see } = await start();
  const campaign = await addCampaign({ name: "=Bahar", price: 100, goalImpressions: 3 });
  expect(campaign).toMatchObject({ earnings: [], isPaid: false });
  await see(await makara.addAd({ campaignId: campaign._id }));
  await makara.setClock(at("2027-05-02"));
  const panel = await openDashboard(makara);
  await panel.post(`/admin/campaigns/${campaign._id}/edit`, {
    ...FORM,
    name: "=Bahar",
    deal: "goal",
    goalImpressions: "3",
    price: "30",
  });

  expect((await panel.get("/admin/campaigns")).words).toContain("Mayıs 2027 -23,33 TL Nisan 2027 33,33 TL");
  expect((await panel.get("/admin/campaigns/month/2027-05")).words).toMatch(
    /=Bahar Kahve Durağı · 01\.04\.2027 – 30\.04\.2027 · Düzeltme -23,33 TL Toplam -23,33 TL/,
  );
  expect(readCsv((await panel.get("/admin/earnings.csv?month=2027-05")).text).map(Object.values)).toEqual([
    ["'=Bahar", "Kahve Durağı", "01.04.2027", "30.04.2027", "30", "Hayır", "-23,33", "Düzeltme"],
  ]);
  expect((await panel.get("/admin/campaigns/month/2027-13")).location).toBe("/admin/campaigns");
  const earnings = [
    { month: "2027-04", lira: 33.33 },
    { month: "2027-05", lira: -23.33 },
  ];
  expect(await data("PUT", `campaigns/${campaign._id}`, { earnings: [] })).toMatchObject({ earnings });
  expect(await data("GET", "campaigns")).toMatchObject([{ earnings }]);
});

test("'Kampanyalar' says who owes what, until it is ticked", async () => {
  const { makara, data, addCampaign } = await start();
  const first = await addCampaign({ price: 12_000 });
  await addCampaign({ name: "Yaz", advertiser: "KAHVE DURAĞI", price: 500.5, startsAt: at("2027-04-20") });
  await addCampaign({ advertiser: "Çay", price: 700, isPaid: true });
  await addCampaign({ advertiser: "Su" });
  const panel = await openDashboard(makara);
  const owed = async () =>
    /Ödenmeyen (\S+ TL ).*Ödenmeyenler (.*) Aylara/
      .exec((await panel.get("/admin/campaigns")).words)
      .slice(1)
      .join("");
  expect(await owed()).toMatch(
    /^12\.500,50 TL KAHVE DURAĞI +12\.500,50 TL Bahar .*12\.000,00 TL Ödendi Yap Yaz [^Ç]*Ödendi Yap$/,
  );
  expect(
    (await panel.follow(await panel.post("/admin/campaigns", { id: first._id, isPaid: "true" }))).words,
  ).toMatch(/"Bahar" ödendi.*Geri Al/);
  expect(await owed()).toMatch(/^500,50 TL/);
  await panel.post("/admin/campaigns", { id: first._id });
  expect((await data("GET", `campaigns/${first._id}`)).isPaid).toBe(false);
});

test("'Dikkat' leads to 'Yenile' for a priced campaign's last seven days, unless its advertiser has a later one", async () => {
  const { makara, addCampaign } = await start();
  const { _id } = await addCampaign({ price: 15_000 });
  await addCampaign({ name: "Bedava", advertiser: "Su" });
  await addCampaign({ advertiser: "Çay", endsAt: at("2027-07-01") });
  await makara.addAd({ campaignId: _id });
  async function linesAt(...instant) {
    await makara.setClock(at(...instant));
    return (await (await openDashboard(makara)).get("/admin/dashboard")).text.match(/href="[^"]+\/renew"/g);
  }
  expect(await linesAt("2027-04-23", "23:59")).toBeNull();
  expect(await linesAt("2027-04-24")).toEqual([`href="/admin/campaigns/${_id}/renew"`]);
  const panel = await openDashboard(makara);
  expect((await panel.get(`/admin/campaigns/${_id}/renew`)).text).toMatch(
    /placeholder="Kahve Durağı Mayıs 2027".*value="2027-05-01".*value="2027-05-31"/,
  );
  await panel.post(`/admin/campaigns/${_id}/renew`, MAY);
  expect(await linesAt("2027-04-25")).toBeNull();
});

test("moving a finished campaign's dates points to 'Yenile'", async () => {
  const { makara, addCampaign } = await start();
  const { _id } = await addCampaign({ startsAt: at("2027-03-01"), endsAt: at("2027-04-01") });
  const panel = await openDashboard(makara);
  expect((await panel.get(`/admin/campaigns/${_id}/edit`)).text).toMatch(/Bu kampanya bitti.*?\/renew"/);
  expect((await panel.follow(await panel.post(`/admin/campaigns/${_id}/edit`, MAY))).words).toContain(
    "'Yenile'yi kullanın",
  );
});

test("a renewal keeps the link, which shows each period, and never another advertiser's", async () => {
  const { makara, data, addCampaign, see } = await start();
  const april = await addCampaign();
  await see(await makara.addAd({ campaignId: april._id }));
  const panel = await openDashboard(makara);
  const link = await linkOf(panel, `/admin/campaigns/${april._id}/share`);
  const renew = async (fields) =>
    (await panel.post(`/admin/campaigns/${april._id}/renew`, { ...MAY, ...fields })).location;
  const may = await renew();
  await renew({ name: "Çaylı", advertiser: "Çay Evi" });
  const june = await renew({ name: "Haziran", startsAt: "2027-06-01", endsAt: "2027-06-30" });
  expect(await linkOf(panel, `${may}/share`)).toBe(link);
  expect(await readLink(makara, link)).toMatch(
    /Bahar.*Dönemler.*01\.06\.2027.*01\.05\.2027 – 31\.05\.2027 0 0.*01\.04\.2027 – 30\.04\.2027 1 0/,
  );
  const [, stranger] = await data("GET", "campaigns");
  expect(await readLink(makara, link, `?period=${stranger._id}`)).not.toContain("Çay");
  expect(await readLink(makara, link, `?period=${may.split("/").at(-1)}`)).toMatch(/Yaz.*Durum Planlandı/);

  const handedOn = await panel.post(`${june}/edit`, { ...MAY, name: "Sulu", advertiser: "Su" });
  expect((await panel.follow(handedOn)).words).toContain("eski reklamveren bağlantısı onu artık göstermiyor");
  await data("DELETE", `campaigns/${april._id}`);
  await panel.post("/admin/trash/empty");
  expect(makara.sql("select * from trash")).toEqual([]);
  expect(await readLink(makara, link)).toMatch(/^(?!.*(Sulu|Bahar|Dönemler)).*Yaz/s);

  expect((await panel.get(`${may}/share`)).text).not.toContain('value="revoke"');
  expect((await panel.get(`${may}/share?revoke=1`)).words).toContain("Emin misiniz?");
  await panel.post(`${may}/share`, { intent: "revoke" });
  expect(await readLink(makara, link)).toBe(404);
});

test.each([
  [{ name: "Yeni ad", weight: 5 }, true],
  [{ imageUrl: "/images/b.webp" }, true],
  [{ href: "https://www.t.me/kahve?utm_source=a" }, true],
  [{ href: "https://cay.example/" }, false],
  [{ href: "https://t.me/cay" }, false],
  [{ href: "https://t.me/kahve?start=cay", name: "Çay" }, false],
  [{ href: "https://t.me/cay", name: "Çay" }, false],
  [{ href: "https://t.me/cay", imageUrl: "/images/b.webp" }, false],
  [{ advertiser: "kahve durağı" }, true],
  [{ advertiser: "Çay" }, false],
])("after the edit %j, an ad keeps its link: %s", async ({ advertiser, ...edit }, isKept) => {
  const { makara, data, addCampaign, see } = await start();
  const ad = await makara.addAd({ href: "https://t.me/kahve", campaignId: (await addCampaign())._id });
  await Promise.all(Array.from({ length: 7 }, () => see(ad)));
  await makara.setClock(at("2027-04-11"));
  const panel = await openDashboard(makara);
  const share = `/admin/dashboard/campaigns/share/${ad._id}`;
  const link = await linkOf(panel, share);
  await data(
    "PUT",
    `ads/${ad._id}`,
    advertiser ? { campaignId: (await addCampaign({ advertiser }))._id } : edit,
  );
  expect((await readLink(makara, link)) !== 404).toBe(isKept);
  // Nor does the next advertiser see the earlier one's days.
  expect(await readLink(makara, await linkOf(panel, share), "?range=year")).toContain(
    `Gösterim ${isKept ? 7 : 0} `,
  );
});

test("an ad's next link leaves out the day that it shared with the earlier advertiser", async () => {
  const { makara, data, see } = await start();
  const ad = await makara.addAd();
  await see(ad);
  await data("PUT", `ads/${ad._id}`, { href: "https://cay.example/" });
  const link = await linkOf(await openDashboard(makara), `/admin/dashboard/campaigns/share/${ad._id}`);
  expect(await readLink(makara, link)).toMatch(/^(?!.*Gösterim 1 ).*Dönem\s+11\.04\.2027 /s);
  await makara.setClock(at("2027-04-11", "12:00"));
  await see(ad);
  expect(await readLink(makara, link)).toContain("Gösterim 1 ");
});

test("a deal is renewed a second time for the same days only on purpose", async () => {
  const { makara, data, addCampaign } = await start();
  const { _id } = await addCampaign({ price: 12_000 });
  const panel = await openDashboard(makara);
  const renew = (fields) => panel.save(`/admin/campaigns/${_id}/renew`, fields);
  await renew();
  expect((await renew()).words).toMatch(/zaten yenilenmiş.*Kahve Durağı Mayıs 2027.*Yine de kaydet/);
  expect(await data("GET", "campaigns")).toHaveLength(2);
  await renew({ overbook: "on" });
  expect(await data("GET", "campaigns")).toHaveLength(3);
});

test("a campaign's pictures don't pass to another advertiser by a renewal, or by an edit without asking", async () => {
  const { makara, data, addCampaign, see } = await start();
  const { _id } = await addCampaign();
  await see(await makara.addAd({ name: "Espresso", campaignId: _id }));
  const panel = await openDashboard(makara);
  const renewed = await panel.save(`/admin/campaigns/${_id}/renew`, { advertiser: "Çay Evi" });
  expect((await panel.follow(renewed)).words).toContain("eski reklamlar ve bağlantı aktarılmadı");
  expect(
    await readLink(makara, await linkOf(panel, renewed.location.replace("/pictures", "/share"))),
  ).not.toContain("Espresso");

  const put = (advertiser) => makara.admin("PUT", `/api/campaigns/${_id}`, { advertiser });
  const refused = await put("Su");
  expect(refused.status).toBe(409);
  expect(refused.text).toContain("Kahve Durağı için gösterildi");
  expect((await put("KAHVE DURAĞI")).status).toBe(200);
  await put("Kahve Durağı");
  const unshown = await addCampaign();
  expect((await data("PUT", `campaigns/${unshown._id}`, { advertiser: "Su" })).advertiser).toBe("Su");

  const edit = (fields) => panel.save(`/admin/campaigns/${_id}/edit`, { advertiser: "Su", ...fields });
  expect((await edit()).words).toContain("başka bir reklamveren için yeni kampanya ekleyin");
  expect((await data("GET", `campaigns/${_id}`)).advertiser).toBe("Kahve Durağı");
  await edit({ overbook: "on" });
  expect((await data("GET", `campaigns/${_id}`)).advertiser).toBe("Su");
});

test("an ad that is reused leaves no new name or picture on the old proof", async () => {
  const { makara, data, addCampaign, see } = await start();
  const old = await addCampaign();
  const [moved, edited] = [
    await makara.addAd({ name: "Bir", campaignId: old._id }),
    await makara.addAd({ name: "İki", campaignId: old._id }),
  ];
  const link = await linkOf(await openDashboard(makara), `/admin/campaigns/${old._id}/share`);
  await see(edited);
  const next = await addCampaign({ advertiser: "Çay", startsAt: at("2027-04-20") });
  await data("PUT", `ads/${moved._id}`, { name: "Çay 1", campaignId: next._id });
  // From a page that was still open.
  await see(moved);
  await data("PUT", `ads/${edited._id}`, { name: "Çay 2" });
  await see(edited);
  await data("PUT", `ads/${edited._id}`, { imageUrl: "/images/Çay.webp" });
  expect(await readLink(makara, link)).toMatch(/^(?!.*(Çay|ay\.webp)).*İki.*Bir/s);
});

test("reports and their files tell apart ads of one name, after their campaigns are deleted too", async () => {
  const { makara, data, addCampaign, see } = await start();
  for (const [fields, count] of [
    [{}, 2],
    [{ advertiser: "Çay" }, 1],
    [{ name: "Yaz" }, 1],
  ]) {
    const { _id } = await addCampaign(fields);
    for (let index = 0; index < count; index++)
      await see(await makara.addAd({ name: "320x50", campaignId: _id }));
    await data("DELETE", `campaigns/${_id}`);
  }
  const names = [
    "320x50 (Bahar, 01.04.2027, Kahve Durağı, no. 1)",
    "320x50 (Bahar, 01.04.2027, Kahve Durağı, no. 2)",
    "320x50 (Bahar, 01.04.2027, Çay)",
    "320x50 (Yaz, 01.04.2027)",
  ];
  expect(
    readCsv((await makara.admin("GET", "/api/reports/ads.csv")).text).map(({ Reklam }) => Reklam),
  ).toEqual(names);
  const { words } = await (await openDashboard(makara)).get("/admin/reports");
  for (const name of names) expect(words).toContain(name);
});

test("'Dikkat' names the campaign of an ad whose picture is dead", async () => {
  const { makara, addCampaign } = await start();
  const { _id } = await addCampaign();
  await makara.addAd({ campaignId: _id });
  const dead = await makara.addAd({ name: "320x50", campaignId: _id });
  for (let count = 0; count < 20; count++)
    await makara.call("POST", `/tally?ad=${dead._id}&slot=home&failed=`);
  expect((await (await openDashboard(makara)).get()).words).toMatch(
    /"320x50" reklamının resmi [^.]+ \("Bahar" kampanyası\)\./,
  );
});

test("the proof gives each day's different visitors, and their impressions", async () => {
  const { makara, addCampaign } = await start();
  const { _id } = await addCampaign();
  const ads = [await makara.addAd({ campaignId: _id }), await makara.addAd({ campaignId: _id })];
  const link = await linkOf(await openDashboard(makara), `/admin/campaigns/${_id}/share`);
  const seeAs = (phone, index) =>
    makara.call("POST", `/tally?ad=${ads[index % 2]._id}&slot=home`, undefined, {
      "User-Agent": `node ${phone}`,
    });
  await Promise.all([..."aaabbc"].map(seeAs));
  await seeAs("a", 0);
  await makara.setClock(at("2027-04-11", "12:00"));
  await Promise.all([..."aa"].map(seeAs));
  // A day from before reach was counted.
  makara.sql("insert into campaign_days values (?, '2027-04-09', ?, 'home', 5, 0, '')", _id, ads[0]._id);
  expect(await readLink(makara, link)).toMatch(
    /Erişim .*Başına Gösterim 11\.04\.2027 1 2 10\.04\.2027 3 2,3 Ertesi gün .*ölçülmemiş günler/,
  );
});
