import { newVisitor } from "../support/audience.js";
import { DESKTOP, expect, hydrated, signIn, test } from "../support/browser.js";
import { openDashboard } from "../support/panel.js";
import { holdBack, searchBox } from "../support/portal.js";
import { tableIn, tableOf, totalsIn, totalsOf } from "../support/reports.js";

test.use({ settings: { STARTER_GAMES: "0", FAKE_NOW: "2026-03-09T12:00:00+03:00" } });

const SLOTS = {
  home: "Ana Sayfa Üstü",
  gameTop: "Oyun Üstü",
  gameBottom: "Oyun Altı",
  grid: "Oyun Listesi",
  homeSplash: "Ana Sayfa Splash",
  gameSplash: "Oyun Splash",
};

async function skipSplash({ page, wait }) {
  await wait(5000);
  await page.getByRole("button", { name: "Reklamı Geç" }).tap();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** What each one does, and what the script itself says should be counted for it. */
const AUDIENCE = {
  "never scrolls": {
    tally: { visitors: 1, source: "Instagram", seen: ["home"] },
    async act({ open, lookAt, wait }) {
      await open("/?fbclid=1", "http://l.instagram.com/");
      await lookAt("home");
      await wait(2000);
    },
  },
  "scrolls most of the banner away within the second, twice": {
    tally: { visitors: 1 },
    async act({ page, open, pictureOf, wait }) {
      await open("/");
      await pictureOf("home");
      for (const top of [100, 0, 100]) {
        await wait(900);
        await page.evaluate((top) => window.scrollTo({ top, behavior: "instant" }), top);
      }
      await wait(2000);
    },
  },
  "searches, pages and clicks": {
    tally: { visitors: 1, searched: ["oyun 13"], seen: ["home", "grid"], clicked: ["grid"] },
    async act({ page, open, ad, lookAt, scrollTo, tap, wait }) {
      await open("/");
      await lookAt("home");
      await scrollTo("grid");
      await lookAt("grid");
      await expect(page.getByText("Tüm oyunlar gösteriliyor")).toBeAttached();
      await page.getByPlaceholder("Oyun ara...").fill("oyun 13");
      await wait(200);
      await expect(page.getByText("1 oyun bulundu")).toBeVisible();
      await wait(1100);
      await page.getByPlaceholder("Oyun ara...").fill("");
      await wait(200);
      await expect(ad("grid")).toBeAttached();
      await scrollTo("grid");
      await wait(1100);
      await tap("grid");
    },
  },
  "taps three times at once": {
    tally: { visitors: 1, seen: ["home"], clicked: ["home"], repeats: 2 },
    async act({ open, tap, wait }) {
      await open("/");
      for (let taps = 0; taps < 3; taps++) await tap("home");
      await wait(2000);
    },
  },
  "waits for the home splash, and clicks it": {
    tally: { visitors: 1, seen: ["home", "homeSplash"], clicked: ["homeSplash"] },
    async act({ open, lookAt, tap, wait }) {
      await open("/");
      await lookAt("home");
      await wait(9000);
      await lookAt("homeSplash");
      await tap("homeSplash");
    },
  },
  "opens a game from its tile, and reads on": {
    tally: { visitors: 1, source: "Telegram", plays: 1, seen: ["gameTop", "gameBottom"] },
    async act({ page, open, lookAt, scrollTo }) {
      await open("/?UTM_SOURCE=Telegram", "http://www.google.com/");
      await page.getByRole("link", { name: "Oyun 13" }).tap();
      await lookAt("gameTop");
      await scrollTo("gameBottom");
      await lookAt("gameBottom");
    },
  },
  "comes from outside, and leaves at the splash": {
    tally: { visitors: 1, source: "Google", landing: "Oyun 13", plays: 1, seen: ["gameSplash"] },
    async act({ open, lookAt, wait }, gamePath) {
      await open(gamePath, "http://www.google.com.tr/");
      await lookAt("gameSplash");
      await wait(6000);
    },
  },
  "skips the splash, and clicks the banner under it": {
    tally: {
      visitors: 1,
      landing: "Oyun 13",
      plays: 1,
      seen: ["gameSplash", "gameTop"],
      clicked: ["gameTop"],
    },
    async act(visitor, gamePath) {
      await visitor.open(gamePath);
      await visitor.lookAt("gameSplash");
      await skipSplash(visitor);
      await visitor.lookAt("gameTop");
      await visitor.tap("gameTop");
    },
  },
  "taps a game before the scripts have come": {
    tally: { visitors: 1, source: "Google", plays: 1 },
    async act({ page }) {
      const release = await holdBack(page);
      await page.goto("/", { referer: "http://www.google.com/", waitUntil: "domcontentloaded" });
      await page.getByRole("link", { name: "Oyun 13" }).tap();
      await page.waitForURL(/game/, { waitUntil: "domcontentloaded" });
      release();
      await hydrated(page);
    },
  },
  "follows a dead link, searches in vain, and reloads": {
    tally: {
      visitors: 1,
      source: "forum.example",
      landing: "Bulunamayan bir sayfa",
      missing: ["/eski-sayfa"],
      inVain: ["aviator"],
    },
    async act({ page, open, wait }) {
      await open("/eski-sayfa/", "http://forum.example/");
      await page.reload();
      await hydrated(page);
      await wait(100);
      await open("/?q=");
      await searchBox(page).pressSequentially("aviator");
      await wait(200);
      await expect(page.getByText("0 oyun bulundu")).toBeVisible();
      for (let letters = 7; letters > 0; letters--) await page.keyboard.press("Backspace");
    },
  },
  "gets no picture": {
    tally: { visitors: 1 },
    async act({ page, open, ad, wait }) {
      await page.route("**/686x240.webp", (route) => route.abort());
      await open("/");
      await expect(ad("home")).toContainText("Reklam yüklenemedi");
      await wait(3000);
    },
  },
  "has the tab in the background": {
    tally: {},
    async act({ page, open, wait }, gamePath) {
      // A headless browser's tabs are all visible.
      await page.addInitScript(() =>
        Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } }),
      );
      await open(gamePath);
      await wait(20_000);
    },
  },
  "sits behind the gate": {
    options: DESKTOP,
    tally: { turnedAway: 1 },
    async act({ open, wait }, gamePath) {
      for (const path of ["/", gamePath]) {
        await open(path);
        await wait(20_000);
      }
    },
  },
  "has JavaScript off, and follows one ad": {
    options: { javaScriptEnabled: false },
    tally: { visitors: 1, source: null, seen: ["gameTop"], clicked: ["gameTop"] },
    async act({ open, tap }, gamePath) {
      await open("/");
      await open(gamePath);
      await tap("gameTop");
    },
  },
  "is a crawler that runs scripts": {
    options: { userAgent: "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)" },
    tally: { crawled: 3 },
    async act({ open, lookAt, tap }, gamePath) {
      await open(gamePath);
      await lookAt("gameSplash");
      await tap("gameSplash");
    },
  },
};

/** Checked after each visitor, so that a failure names the one who was miscounted. */
async function expectReport(panel, game, who, tallies) {
  const sum = (name) => String(tallies.reduce((total, tally) => total + (tally[name] ?? 0), 0));
  const count = (name, slots) =>
    String(tallies.flatMap((tally) => tally[name] ?? []).filter((slot) => slots.includes(slot)).length);
  const row = (label, slots) => [label, count("seen", slots), count("clicked", slots), expect.any(String)];

  const expectAfter = (value) => expect(value, `the report after the one who ${who}`);
  const read = async (query) => (await panel.get(`/admin/reports?${query}`)).text;
  const expectList = async (list, title, rows, query = "") =>
    expectAfter(tableIn(await read(`list=${list}&${query}`), title).sort()).toEqual(rows.sort());
  const seenOnly = (rows) => rows.filter(([, seen]) => seen !== "0");

  await expectList(
    "slots",
    "Alanlar",
    seenOnly(Object.entries(SLOTS).map(([slot, label]) => row(label, [slot]))),
  );
  await expectList(
    "ads",
    "Reklamlar",
    seenOnly([
      row("Yatay", ["home", "gameTop", "gameBottom"]),
      row("Splash", ["homeSplash", "gameSplash"]),
      row("Kare", ["grid"]),
    ]),
  );
  const front = await read("tabs=leftOut");
  expectAfter(totalsIn(front)).toEqual([
    sum("visitors"),
    sum("plays"),
    ...[sum("turnedAway")].filter((count) => count !== "0"),
    count("seen", Object.keys(SLOTS)),
    count("clicked", Object.keys(SLOTS)),
    expect.any(String),
  ]);
  expectAfter(front).toContain(`Son 5 dakikada ${sum("visitors")} ziyaretçi`);
  expectAfter(tableIn(front, "Oyunlar")).toEqual(sum("plays") === "0" ? [] : [[game.title, sum("plays")]]);
  expectAfter(tableIn(front, "Sayılmayanlar").map(([, left]) => left)).toEqual(
    [sum("crawled"), sum("repeats")].filter((count) => count !== "0"),
  );
  expectAfter(front).not.toContain(">API<");

  const visits = visitsIn(tallies);
  await expectList("source", "Kaynaklar", rowsBy("source", visits));
  await expectList("landing", "Giriş Sayfaları", rowsBy("landing", visits));
  for (const [list, title, key, remedy] of [
    ["search", "Aramalar", "searched", ""],
    ["emptySearch", "Sonuçsuz Aramalar", "inVain", " Takma Ad Yap"],
    ["missing", "Bulunamayan Adresler", "missing", " Yönlendir"],
  ])
    await expectList(
      list,
      title,
      tallies.flatMap((tally) => tally[key] ?? []).map((name) => [name + remedy, "1"]),
    );
}

const visitsIn = (tallies) =>
  tallies
    .filter(({ visitors, source }) => visitors && source !== null)
    .map((tally) => ({ source: "Doğrudan", landing: "Ana sayfa", ...tally }));

/** Whoever lands on the game has played, so the report gives no share of players there. */
function shareOf(visits, landing) {
  const players = visits.filter(({ plays }) => plays).length;
  return landing === "Oyun 13" ? "" : `%${Math.round((100 * players) / visits.length)}`;
}

const rowsBy = (key, visits) =>
  [...new Set(visits.map((visit) => visit[key]))].map((name) => {
    const own = visits.filter((visit) => visit[key] === name);
    return [name, String(own.length), shareOf(own, name)];
  });

/** Taps each source, each page and the game, and finds the same tally there. */
async function expectNarrowedReports(page, game, tallies) {
  const visits = visitsIn(tallies);
  async function narrowTo(list, name) {
    await page.goto(`/admin/reports?list=${list}`);
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("heading", { level: 2 })).toContainText(name);
  }
  for (const [key, other, title] of [
    ["source", "landing", "Giriş Sayfaları"],
    ["landing", "source", "Kaynaklar"],
  ])
    for (const [name, count, share] of rowsBy(key, visits)) {
      await narrowTo(key, name);
      expect(await totalsOf(page)).toEqual({ Ziyaret: count, ...(share && { Oynayan: share }) });
      const own = visits.filter((visit) => visit[key] === name);
      const rows = rowsBy(other, own).map((row) => (share ? row : row.slice(0, 2)));
      expect((await tableOf(page, title)).sort()).toEqual(rows.sort());
    }

  await narrowTo("games", game.title);
  const players = visits.filter(({ plays }) => plays);
  expect(await totalsOf(page)).toEqual({ Görüntülenme: String(players.length) });
  const bySource = rowsBy("source", players).map((row) => row.slice(0, 2));
  expect((await tableOf(page, "Kaynaklar")).sort()).toEqual(bySource.sort());
  await page.getByRole("link", { name: "Düzenle" }).click();
  await expect(page.getByRole("dialog").getByLabel("Oyun Adı")).toHaveValue(game.title);
}

test("the report equals a scripted audience's own tally", async ({ browser, makara, standIns }) => {
  test.slow();
  // The row of favourites puts the grid's ad well below the fold.
  await makara.addGame(standIns.game("Gözde", { isFavorite: true }));
  let game;
  for (let number = 1; number <= 13; number++) game = await makara.addGame(standIns.game(`Oyun ${number}`));
  const terms = {
    name: "Mart",
    advertiser: "Kahve",
    startsAt: "2026-03-01T00:00:00Z",
    endsAt: "2026-04-01T00:00:00Z",
  };
  const campaign = await makara.admin("POST", "/api/campaigns", {
    ...terms,
    slots: Object.keys(SLOTS),
    goalImpressions: 9000,
  });
  await makara.addAd(standIns.banner("Yatay", { campaignId: campaign.body.data._id }));
  await makara.addAd(standIns.square("Kare"));
  await makara.addAd(standIns.square("Splash", { isSplash: true }));

  const panel = await openDashboard(makara);
  const tallies = [];
  for (const [who, { act, options, tally }] of Object.entries(AUDIENCE)) {
    await test.step(`one who ${who}`, async () => {
      const visitor = await newVisitor(browser, `SM-A${tallies.push(tally)}`, options);
      await act(visitor, `/game/${game._id}`);
      await visitor.leave();
      await expectReport(panel, game, who, tallies);
    });
  }

  const page = await browser.newPage({ javaScriptEnabled: false });
  await signIn(page);
  await expectNarrowedReports(page, game, tallies);
  await page.close();
});

test("a tagged visit stays one through a reload and Back, and the gate's code keeps the tag", async ({
  page,
  makara,
  standIns,
}) => {
  await makara.addGame(standIns.game("Nar"));
  const counted = (act) =>
    Promise.all([page.waitForResponse(/tally\?visit/), act()]).then(() => hydrated(page));
  // A real link, whose referrer the browser sends again at a reload.
  await page.goto(`${standIns.url}/landing`);
  await page.setContent(`<a href="${makara.url}/?utm_source=fenomen">Oyna</a>`);
  await counted(() => page.getByRole("link").click());
  await Promise.all([page.waitForResponse(/tally\?game/), page.getByRole("link", { name: "Nar" }).tap()]);
  await counted(() => page.reload());
  await page.goto(`${standIns.url}/landing`);
  await counted(() => page.goBack());
  expect(makara.sql("select name, count, players from audience_days where kind = 'source'")).toEqual([
    { name: "fenomen", count: 1, players: 1 },
  ]);
  await counted(() => page.goto("/games/nar?gclid=abc"));
  expect(makara.sql("select count from audience_days where name = 'Google'")).toEqual([{ count: 1 }]);

  await page.setViewportSize(DESKTOP.viewport);
  await page.goto("/?utm_source=fenomen");
  await expect(page.getByAltText("Bu sayfanın QR kodu")).toHaveAttribute("src", /fenomen/);
});

test("each slot that is seen empty adds one to the inventory, and one that isn't seen adds none", async ({
  browser,
  makara,
  standIns,
}) => {
  await makara.addGame(standIns.game("Gözde", { isFavorite: true }));
  let game;
  for (let number = 1; number <= 12; number++) game = await makara.addGame(standIns.game(`Oyun ${number}`));
  const { page, open, wait, leave } = await newVisitor(browser, "SM-A1");
  const inventory = () =>
    makara
      .sql("select slot, inventory from slot_days order by slot")
      .map((row) => Object.values(row).join(" "));
  const lookUntil = (slots) =>
    expect.poll(() => wait(1000).then(inventory)).toEqual(slots.map((slot) => `${slot} 1`));
  const scrollTo = (locator) =>
    locator.evaluate((box) => box.scrollIntoView({ block: "center", behavior: "instant" }));

  await open("/");
  await lookUntil(["home"]);
  await scrollTo(page.getByRole("link", { name: "Oyun 1", exact: true }));
  await lookUntil(["grid", "home"]);
  await wait(10_000);
  await lookUntil(["grid", "home", "homeSplash"]);
  await open(`/game/${game._id}`);
  await lookUntil(["gameSplash", "gameTop", "grid", "home", "homeSplash"]);
  await scrollTo(page.getByText("Reklam bulunamadı").last());
  await lookUntil(["gameBottom", "gameSplash", "gameTop", "grid", "home", "homeSplash"]);
  await leave();
});
