import sharp from "sharp";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { scratchFolders } from "../support/folders.js";
import { startMakara } from "../support/makara.js";
import { formOf, openDashboard, wordsOf } from "../support/panel.js";
import { picture, startStandIns } from "../support/stand-ins.js";

const scratch = scratchFolders();
let standIns;
beforeAll(async () => {
  standIns = await startStandIns();
});
afterAll(() => standIns.stop());

async function start(env = {}) {
  const makara = await startMakara({ env });
  onTestFinished(() => makara.stop("SIGKILL"));
  const get = (path) => makara.call("GET", path);
  const put = (id, fields) => makara.admin("PUT", `/api/games/${id}`, fields);
  const found = async (query) => (await get(`/tiles?${query}`)).body.tiles.map(({ id }) => id);
  return { makara, get, put, found, panel: await openDashboard(makara) };
}

const structuredData = (html) =>
  [...html.matchAll(/<script type="application\/ld\+json">(.*?)<\/script>/g)].map(([, json]) =>
    JSON.parse(json),
  );

test("a game's id is its first title's slug, for good, and no later game takes its addresses", async () => {
  const { makara, get, put } = await start();
  const idOf = async (title) => (await makara.addGame({ title }))._id;
  expect([
    await idOf("Şeker Çılgınlığı"),
    await idOf("Sweet Bonanza!"),
    await idOf("GPT Description"),
  ]).toEqual(["seker-cilginligi", "sweet-bonanza-2", "gpt-description-2"]);
  expect(await idOf("龍")).toMatch(/^oyun-[0-9a-f]{6}$/);
  expect(await idOf("uzun ".repeat(23))).toBe(Array(16).fill("uzun").join("-"));

  const leadsTo = async () => (await get("/games/sweet-bonanza")).headers.get("Location");
  expect(await leadsTo()).toBe("/game/sweet-bonanza");
  await put("sweet-bonanza", { title: "Tatlı" });
  expect(await leadsTo()).toBe("/game/sweet-bonanza");
  await put("sweet-bonanza", { isHidden: true });
  expect(await leadsTo()).toBeNull();

  await makara.admin("DELETE", "/api/games/seker-cilginligi");
  makara.sql("delete from trash");
  expect(await idOf("Şeker Çılgınlığı")).toBe("seker-cilginligi-2");
});

test("a catalogue game gets its categories and facts, which can be corrected, and shows them with the credit", async () => {
  const { makara, get, put, panel } = await start({ STARTER_GAMES: "0" });
  const game = await makara.addGame({ title: "sweet bonanza", reels: 7 });
  expect(game).toMatchObject({
    categories: ["dusen-semboller", "meyve", "seker"],
    reels: 7,
    rows: 5,
    pays: "anywhere",
    nicknames: [],
    article: "",
  });
  await put(game._id, { rtp: "%96,5", released: "Haziran 2019", rows: null });
  const words = wordsOf((await get("/game/sweet-bonanza")).text);
  expect(words).toMatch(
    /Şeker Meyve Düşen Semboller.*RTP %96,50 Makara Sayısı 7 Ödeme Biçimi Ekranın Her Yerinde Çıkış Tarihi Haziran 2019.*kalanı kaybedilir.*iGaming Tools.*CC BY 4.0/,
  );

  const wrong = await put(game._id, {
    rtp: 965,
    reels: 0,
    pays: "x",
    released: "03/04/2023",
    nicknames: [5],
  });
  expect(Object.keys(wrong.body.fields).sort()).toEqual(["nicknames", "pays", "reels", "released", "rtp"]);
  expect((await put(game._id, { categories: ["yok"] })).body.error).toBe("Kategori bulunamadı: yok");

  await panel.save("/games/edit/sweet-bonanza", { description: "Yeni" });
  expect((await get("/api/games/sweet-bonanza")).body.data).toMatchObject({
    description: "Yeni",
    rtp: 96.5,
    categories: game.categories,
  });

  await makara.addGame({ title: "Kendi Oyunum" });
  expect((await get("/game/kendi-oyunum")).text).not.toMatch(/Oyun Bilgileri|iGaming/);
});

test("a category has a page while it has games and isn't hidden, and keeps its address through a rename", async () => {
  const { makara, get, found, panel } = await start();
  const chips = async () => wordsOf(/aria-label="Kategoriler".*?<\/nav>/.exec((await get("/")).text)[0]);
  expect(await chips()).toMatch(/Şeker Meyve Mitoloji/);
  expect(await chips()).not.toContain("İrlanda");
  expect((await get("/kategori/irlanda")).status).toBe(404);

  await panel.post("/admin/games/categories/edit/seker", {
    name: "Tatlılar",
    article: "Çok **tatlı**.\n\n# Devamı",
  });
  await panel.post("/admin/games/categories", { id: "seker", place: "3" });
  expect(await chips()).toMatch(/Meyve Mitoloji Tatlılar/);
  const { text } = await get("/kategori/seker");
  expect(text).toMatch(
    /<h1>Tatlılar Slotları<\/h1>.*<strong>tatlı<\/strong>.*game\/sweet-bonanza".*<h2>Devamı<\/h2>/s,
  );
  expect(text).toContain('<meta name="description" content="Çok tatlı."/>');
  expect(structuredData(text)[0].itemListElement.map(({ name }) => name)).toEqual(["Makara", "Tatlılar"]);
  expect((await get("/sitemap.xml")).text.match(/kategori\/(seker|irlanda)/g)).toEqual(["kategori/seker"]);

  expect((await panel.post("/admin/games/categories/new", { name: "TATLILAR" })).words).toContain(
    "zaten var",
  );
  await panel.post("/admin/games/categories/new", { name: "Şeker" });
  await panel.post("/admin/games", { intent: "categorize", category: "seker-2", all: "24" });
  // Every order pages through all of it, favourites too.
  for (const sort of ["newest", "played", "az"]) {
    const { tiles, next } = (await get(`/tiles?category=seker-2&sort=${sort}`)).body;
    const ids = [
      ...tiles.map(({ id }) => id),
      ...(await found(`category=seker-2&sort=${sort}&after=${encodeURIComponent(next)}`)),
    ];
    expect(new Set(ids).size).toBe(24);
  }

  await panel.post("/admin/games/categories/edit/seker", { name: "Tatlılar", isHidden: "on" });
  expect((await get("/kategori/seker")).status).toBe(404);
  expect((await get("/game/sweet-bonanza")).text + (await get("/sitemap.xml")).text).not.toMatch(
    /kategori\/seker["<]/,
  );
  expect(await found("q=tatlı")).toEqual([]);
  expect(makara.sql("select count(*) as count from history_items where kind = 'category'")).toEqual([
    { count: 4 },
  ]);
});

test("a deleted category leaves its games on the site, and comes back with them and its addresses", async () => {
  const { makara, get, put, found, panel } = await start();
  const categoriesOf = async (id) => (await get(`/api/games/${id}`)).body.data.categories;
  const statuses = async () => [(await get("/kategori/seker")).status, (await get("/tatlilar")).status];
  await panel.post("/admin/games/categories/edit/seker", { name: "Şeker", oldAddresses: "/tatlilar" });
  const games = await found("category=seker");

  const deleted = await panel.post("/admin/games/categories/delete/seker");
  expect((await panel.follow(deleted)).words).toContain("Kategori silindi");
  expect(await statuses()).toEqual([404, 404]);
  expect(await categoriesOf("sweet-bonanza")).toEqual(["dusen-semboller", "meyve"]);
  await expect(makara.addGame({ title: "Yeni", categories: ["seker"] })).rejects.toThrow(
    "Kategori bulunamadı",
  );
  // An edit meanwhile doesn't take the game out of it.
  await put("sweet-bonanza", { categories: ["meyve"] });

  await panel.post("/admin/games/categories/new", { name: "ŞEKER" });
  const recover = () => panel.post("/admin/trash", { id: "kategori/seker" });
  expect((await recover()).words).toContain("Bu adla bir kategori zaten var");
  await panel.post("/admin/games/categories/delete/seker-2");
  await recover();
  expect(await statuses()).toEqual([200, 301]);
  expect(await found("category=seker")).toEqual(games);
  expect((await makara.addGame({ title: "Yeni", categories: ["seker"] })).categories).toEqual(["seker"]);
});

test("search finds by nickname and then by category, after the titles", async () => {
  const { makara, put, found, get } = await start();
  await put("gates-of-olympus", { nicknames: ["Dede", "şeker amca"] });
  await makara.addGame({ title: "Şekerci" });
  expect(await found("q=dede")).toEqual(["gates-of-olympus"]);
  expect(await found("q=dede+oyna")).toEqual(["gates-of-olympus"]);
  expect((await found("q=seker")).slice(0, 4)).toEqual([
    "sekerci",
    "gates-of-olympus",
    "sugar-rush",
    "sweet-bonanza",
  ]);
  for (const term of ["balık", "BALIKLI", "balık avı oyunları"])
    expect(await found(`q=${term}`)).toContain("big-bass-splash");
  expect(await found("q=şeker+rush")).toEqual(["sugar-rush", "sugar-rush-1000"]);
  expect((await get("/tiles/sugar-rush")).body.similar.map(({ id }) => id)).toContain("sweet-bonanza");
});

test("an article is rendered on the server, without its raw HTML, and is in no list", async () => {
  const { get, put, panel } = await start();
  const article =
    "# Taktik\n\n### Alt\n\n<script>alert(1)</script> [a](javascript:alert(1)) [b](/gizlilik) $& biricik";
  await put("wolf-gold", { article, title: "Kurt </script>" });
  const { text } = await get("/game/wolf-gold");
  expect(text).toContain(
    '<h2>Taktik</h2>\n<h3>Alt</h3>\n<p>&lt;script&gt;alert(1)&lt;/script&gt; [a](javascript:alert(1)) <a data-page href="/gizlilik">b</a> $&amp; biricik',
  );
  for (const path of ["/game/wolf-gold.data", "/tiles/wolf-gold", "/api/games/wolf-gold"])
    expect((await get(path)).text).toContain("biricik");
  for (const path of ["/api/games", "/tiles?q=kurt", "/"])
    expect((await get(path)).text).not.toContain("biricik");
  const [game, trail] = structuredData(text);
  expect(game).toMatchObject({ "@type": "VideoGame", name: "Kurt </script>", isAccessibleForFree: true });
  expect(JSON.stringify(game)).not.toMatch(/rating/i);
  expect(trail.itemListElement.map(({ position }) => position)).toEqual([1, 2, 3]);

  expect((await put("wolf-gold", { article: "a".repeat(60_000) })).status).toBe(200);
  expect((await put("wolf-gold", { article: "a".repeat(60_001) })).body.error).toContain("en fazla 60.000");
  expect(
    (await put("wolf-gold", { article: `[a]: /${"b".repeat(9000)}\n\n${"[a] ".repeat(2000)}` })).body.error,
  ).toContain("çok büyüyor");

  const site = {
    name: "Makara",
    wideWindows: "gate",
    homeArticle: "## Hakkında",
    yandexVerification: "0a1b",
  };
  await panel.save("/admin/settings", {
    ...site,
    googleVerification: '<meta name="google-site-verification" content="Ab-c_1" />',
  });
  expect((await get("/")).text).toMatch(
    /name="google-site-verification" content="Ab-c_1".*name="yandex-verification" content="0a1b".*<h2>Hakkında/s,
  );
  expect(
    (await panel.save("/admin/settings", { ...site, googleVerification: "google1.html" })).words,
  ).toContain("HTML etiketi");
});

test("'Oyunlar' acts on all that match, unless they are no longer the same", async () => {
  const { makara, get, panel } = await start();
  for (let count = 0; count < 51; count++) await makara.addGame({ title: `Deneme ${count}` });
  const list = "/admin/games?q=deneme&only=visible";
  expect((await panel.get(list)).words).toMatch(/Eşleşen 51 oyunun tümünü seç.*Sayfa 1 \/ 2/);
  expect((await panel.post(list, { intent: "hide", all: "50" })).words).toContain("artık 51 oyun eşleşiyor");
  const hidden = await panel.follow(await panel.post(`${list}&gamePage=2`, { intent: "hide", all: "51" }));
  expect(hidden.words).toMatch(/Seçilen filtreye uyan oyun yok.*51 oyun gizlendi/);
  expect((await get("/api/games")).body.data).toHaveLength(24);

  const { location } = await panel.post("/admin/games?only=hidden", { intent: "delete", all: "51" });
  expect((await panel.get(location)).words).toContain("Bu 51 oyunu silmek");
  const deleted = await panel.post(location);
  expect(deleted.location).toBe("/admin/games?only=hidden");
  const [{ deletion }] = makara.sql("select deletion from trash");
  expect((await panel.follow(await panel.post("/admin/trash", { kind: "game", deletion }))).words).toContain(
    "51 oyun geri alındı",
  );

  await makara.call("POST", "/game/wolf-gold", formOf({}));
  const totalOf = async (query) =>
    /Toplam (\d+) oyun/.exec((await panel.get(`/admin/games?${query}`)).words)?.[1];
  const filters = ["only=favorite", "only=hidden", "only=noDescription", "only=broken", "category=balik-avi"];
  expect(await Promise.all(filters.map(totalOf))).toEqual(["6", "51", "75", "1", "4"]);

  await makara.admin("PUT", "/api/games/sweet-bonanza", { article: "Yazısı var." });
  makara.sql(
    "update games set plays = iif(title = 'Wolf Gold', 5, 9) where title in ('Wolf Gold', 'Sweet Bonanza')",
  );
  expect((await panel.get("/admin/games?only=noArticle")).words).toMatch(
    /İşlemler Wolf Gold .*Toplam 74 oyun · Sıralama: en çok oynanan önce/,
  );

  const countOfFishing = async () =>
    /Balık Avı\s+(Boş|\d+ oyun(, \S+ (tanesi )?görünmüyor)?)/.exec(
      (await panel.get("/admin/games/categories")).words,
    )[1];
  const fishing = "(select game_id from game_categories where category = 'balik-avi')";
  const ids = makara.sql(`select id from games where id in ${fishing}`).map(({ id }) => id);
  expect(await countOfFishing()).toBe("4 oyun");
  await panel.post("/admin/games", { intent: "close", id: ids[0] });
  expect(await countOfFishing()).toBe("4 oyun, 1 tanesi görünmüyor");
  await panel.post("/admin/games", { intent: "hide", id: ids });
  expect(await countOfFishing()).toBe("4 oyun, hiçbiri görünmüyor");
  for (const id of ids) await makara.admin("DELETE", `/api/games/${id}`);
  expect(await countOfFishing()).toBe("Boş");
});

test("'Popüler Oyunlar' keeps the order that it is given, and a new favourite comes first", async () => {
  const { get, put, panel } = await start();
  const order = async () =>
    /data-favorites.*?<\/ul>/
      .exec((await get("/")).text)[0]
      .match(/(?<=data-game=")[^"]+/g)
      .slice(0, 3);
  for (let count = 0; count < 2; count++)
    await panel.post("/admin/games/popular", { id: "the-dog-house", place: "2" });
  expect(await order()).toEqual(["gates-of-olympus", "the-dog-house", "sweet-bonanza"]);
  await put("wolf-gold", { isFavorite: true });
  expect(await order()).toEqual(["wolf-gold", "gates-of-olympus", "the-dog-house"]);
});

test("a chat preview's picture is wide enough, whatever the cover is", async () => {
  const { makara, get } = await start({ STARTER_GAMES: "0" });
  const image = new File([await picture(256, 256).png().toBuffer()], "a.png");
  const { imageUrl } = (await makara.admin("POST", "/api/upload/ad", formOf({ image }))).body;
  const sizes = [];
  for (const [index, coverUrl] of [
    imageUrl,
    `${standIns.url}/200x200.webp`,
    `${standIns.url}/game`,
  ].entries()) {
    const { _id } = await makara.addGame({ title: `Oyun ${index}`, coverUrl });
    const [, address] = /og:image" content="([^"]+)/.exec((await get(`/game/${_id}`)).text);
    const { format, width } = await sharp(await (await fetch(address)).arrayBuffer()).metadata();
    sizes.push([format, width]);
  }
  expect(sizes).toEqual([
    ["jpeg", 600],
    ["jpeg", 600],
    ["png", 1200],
  ]);
});

test("a game's share picture is drawn once, and outlasts a restart", async () => {
  const folder = scratch();
  const cards = [];
  for (let start = 0; start < 2; start++) {
    const makara = await startMakara({ folder, env: { STARTER_GAMES: "0" } });
    if (start === 0) await makara.addGame({ title: "Oyun", coverUrl: `${standIns.url}/once/200x200.webp` });
    cards.push(await (await fetch(`${makara.url}/game/oyun/paylasim.jpg`)).arrayBuffer());
    await makara.stop();
  }
  expect((await sharp(cards[0]).metadata()).format).toBe("jpeg");
  expect(Buffer.from(cards[1])).toEqual(Buffer.from(cards[0]));
  expect(standIns.paths.filter((path) => path.startsWith("/once/"))).toHaveLength(1);
});

test("a deleted category is refused by name, and its address is free once the trash is emptied", async () => {
  const { get, put, panel } = await start();
  await panel.post("/admin/games/categories/delete/megaways");
  expect((await put("the-dog-house-megaways", { categories: ["megaways"] })).status).toBe(400);
  await panel.post("/admin/trash/empty");
  await panel.post("/admin/games/categories/new", { name: "Megaways" });
  await put("the-dog-house-megaways", { categories: ["megaways"] });
  expect((await get("/kategori/megaways")).status).toBe(200);
});
