// Makes the pictures in docs/images from the built server. The ads, the game and the figures are stand-ins.
import { chromium } from "@playwright/test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { DESKTOP, LAUNCH_OPTIONS, PHONE } from "./support/devices.js";
import { startMakara } from "./support/makara.js";
import { visitDashboard } from "./support/panel.js";
import { AI_TEXT, startStandIns } from "./support/stand-ins.js";
import { root } from "../scripts/checkout.js";

const FOLDER = join(root, "docs/images");
const NOW = "2027-03-10T12:00:00+03:00";
const SCALE = 1.5;

/** Returns the game and the ad that the pictures open. */
async function furnish(makara, standIns) {
  const imageUrl = (size, text, color) =>
    `${standIns.url}/${size}.webp?${new URLSearchParams({ text, color })}`;
  const ads = [
    standIns.square("Bisiklet Turu", {
      href: "https://example.com/tur",
      imageUrl: "https://example.com/tur.webp",
      startsAt: "2027-04-01T00:00:00+03:00",
    }),
    standIns.square("Kitap Kulübü", { isSplash: true, isActive: false }),
    standIns.banner("Dil Kursu", { imageUrl: imageUrl("686x240", "Yeni bir dil öğrenin", "#1d4ed8") }),
    standIns.banner("Kahve Durağı", {
      imageUrl: imageUrl("686x240", "Kahve molası zamanı", "#0f766e"),
      endsAt: "2027-03-13T00:00:00+03:00",
    }),
  ];
  const ad = await makara.addAd(ads.shift());
  for (const fields of ads) await makara.addAd(fields);
  makara.sql("update ads set impressions = (seq - 1) * 8317, clicks = (seq - 1) * (seq + 9) * 11");
  makara.sql("update games set plays = 24000 / (seq + 1) + seq * 7");

  const [game] = (await makara.call("GET", "/api/games")).body.data;
  await makara.admin("PUT", `/api/games/${game._id}`, {
    iframeUrl: `${standIns.url}/game`,
    description: AI_TEXT,
  });
  return { game, ad };
}

async function shoot(page) {
  await page.waitForLoadState("networkidle");
  return page.screenshot({ animations: "disabled" });
}

/** In a window as high as the page, so that the sidebar reaches its end. */
async function shootWhole(page, maxHeight = Infinity) {
  await page.setViewportSize({ width: 1280, height: 600 });
  const height = Math.min(maxHeight, await page.evaluate(() => document.documentElement.scrollHeight));
  await page.setViewportSize({ width: 1280, height });
  return sharp(await shoot(page));
}

const save = (image, name) => image.webp({ quality: 78, effort: 6 }).toFile(join(FOLDER, `${name}.webp`));

/** Phone screens with rounded corners, side by side on a clear ground. */
async function saveRow(shots, name) {
  const width = PHONE.viewport.width * SCALE;
  const height = PHONE.viewport.height * SCALE;
  const gap = 36;
  const corners = Buffer.from(
    `<svg width="${width}" height="${height}"><rect width="100%" height="100%" rx="30"/></svg>`,
  );
  const screens = await Promise.all(
    shots.map(async (shot, index) => ({
      input: await sharp(shot)
        .composite([{ input: corners, blend: "dest-in" }])
        .toBuffer(),
      left: index * (width + gap),
      top: 0,
    })),
  );
  const create = { width: shots.length * (width + gap) - gap, height, channels: 4, background: "#0000" };
  await save(sharp({ create }).composite(screens), name);
}

/** Ten weeks of a small site's audience. */
function addAudience(makara, ad) {
  makara.sql(
    `insert into site_days with recursive back(n) as (select 0 union all select n + 1 from back where n < 69)
    select date(?, -n || ' days'), value, value * 7 / 4, 0 from back,
    json_each((820 - 5 * n + 90 * (n % 7 in (3, 4)) + n * 37 % 61) * iif(n, 10, 4) / 10)`,
    NOW.slice(0, 10),
  );
  makara.sql("insert into ad_days select day, ?, 'home', visitors * 3, visitors / 19 from site_days", ad._id);
  makara.sql(`insert into game_days select day, id, site_days.plays / (seq + 6) + seq * visitors % 7, 0
    from site_days, games where true on conflict do nothing`);
  for (const [kind, shares] of Object.entries({
    source: { Google: 48, "": 24, Instagram: 15, Telegram: 11, "forum.example": 3 },
    landing: { "/": 41, "/game/sweet-bonanza": 27, "/game/gates-of-olympus": 19, "/kategori/seker": 9 },
    search: { bonanza: 9, zeus: 6, şeker: 4 },
    emptySearch: { dede: 3, "mustang gold": 2, aviator: 1 },
    missing: { "/sweet-bonanza-demo-oyna": 2, "/category/slotlar": 1 },
    gate: { "": 12 },
  }))
    makara.sql(
      `insert into audience_days select day, ?, key, visitors * value / 100, visitors * value / (130 + value)
      from site_days, json_each(?)`,
      kind,
      JSON.stringify(shares),
    );
}

async function shootPortal(page, makara, { game }) {
  await page.goto("/");
  const home = await shoot(page);
  await page.goto(`/game/${game._id}`);
  const playing = await shoot(page);
  await visitDashboard(page, makara);
  await page.goto("/admin/reports");
  await saveRow([home, playing, await shoot(page)], "portal");
}

async function shootDialogs(page, makara, { ad }) {
  const shots = [];
  for (const path of [
    "/games/new?pick=vs20fruitsw",
    "/games/pick?search=bonanza&page=2",
    `/campaigns/edit/${ad._id}`,
  ]) {
    await visitDashboard(page, makara, path);
    shots.push(await shoot(page));
  }
  await saveRow(shots, "panel-dialogs");
}

/** Three campaigns, ten days into their month, on a site that knows its traffic. */
async function shootCampaigns(page, makara, standIns) {
  const month = {
    startsAt: "2027-03-01T00:00:00+03:00",
    endsAt: "2027-04-01T00:00:00+03:00",
    slots: ["home", "gameTop", "gameBottom"],
  };
  for (const [delivered, fields] of [
    [27_600, { name: "Bahar Kahvesi", advertiser: "Kahve Durağı", goalImpressions: 90_000, price: 12_500 }],
    [19_400, { name: "Yaz Okulu", advertiser: "Dil Kursu", goalImpressions: 80_000, price: 9000 }],
    [
      5100,
      {
        name: "Ayın Kitabı",
        advertiser: "Kitap Kulübü",
        slots: ["gameBottom"],
        sharePercent: 40,
        price: 2000,
      },
    ],
  ]) {
    const { _id } = (await makara.admin("POST", "/api/campaigns", { ...month, ...fields })).body.data;
    const ad = await makara.addAd(standIns.banner(fields.name, { campaignId: _id }));
    makara.sql(
      "update campaigns set impressions = @n, share_impressions = @n, share_due = @n, share_inventory = @n * 5 / 2 where id = @id",
      { n: delivered, id: _id },
    );
    for (let day = 1; day <= 9; day++)
      makara.sql(
        "insert into campaign_days values (?, ?, ?, 'home', ?, 0, '')",
        _id,
        `2027-03-0${day}`,
        ad._id,
        Math.round(delivered / 9),
      );
  }
  makara.sql(`insert into slot_days select distinct day, key, value from campaign_days,
    json_each('{"home":3400,"gameTop":4100,"gameBottom":1200,"grid":1500,"homeSplash":600,"gameSplash":900}')`);
  await page.goto("/admin/campaigns");
  await save(await shootWhole(page), "panel-campaigns");
}

async function shootLaptop(page, makara, standIns) {
  await visitDashboard(page, makara);
  await save(await shootWhole(page), "panel-dashboard");
  await page.goto("/admin/reports");
  await save(await shootWhole(page, 1760), "panel-reports");

  standIns.ai.replies.push(...Array(12).fill("ok"), "hang");
  await visitDashboard(page, makara, "/games/bulk-add");
  await page.getByRole("button", { name: "Başlat" }).click();
  await page.getByText("Eklenen12").waitFor();
  await save(sharp(await page.getByRole("dialog").screenshot()), "panel-job");
}

mkdirSync(FOLDER, { recursive: true });
const standIns = await startStandIns();
const makara = await startMakara({ env: standIns.aiSettings, now: NOW });
const browser = await chromium.launch(LAUNCH_OPTIONS);
try {
  const subjects = await furnish(makara, standIns);
  const newPage = (device) => browser.newPage({ ...device, baseURL: makara.url, locale: "tr-TR" });
  const phone = await newPage({ ...PHONE, deviceScaleFactor: SCALE });
  addAudience(makara, subjects.ad);
  await shootPortal(phone, makara, subjects);
  await shootDialogs(phone, makara, subjects);
  const laptop = await newPage(DESKTOP);
  await shootLaptop(laptop, makara, standIns);
  await shootCampaigns(laptop, makara, standIns);
} finally {
  await browser.close();
  await makara.stop("SIGKILL");
  standIns.stop();
}
console.log(`Wrote the pictures in ${FOLDER}.`);
