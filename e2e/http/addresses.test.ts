import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { PHONE } from "../support/devices.js";
import { startMakara } from "../support/makara.js";
import { formOf, openDashboard, wordsOf } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

async function start() {
  const makara = await startMakara();
  onTestFinished(() => makara.stop("SIGKILL"));
  const panel = await openDashboard(makara);
  const get = (path) => makara.call("GET", path);
  const put = (id, fields) => makara.admin("PUT", `/api/games/${id}`, fields);
  const add = (oldAddresses, target = "Sweet Bonanza") =>
    panel.post("/admin/games/addresses", { oldAddresses, target });
  async function answer(path) {
    const { status, headers } = await get(path);
    return headers.get("Location") ? `${status} ${headers.get("Location")}` : status;
  }
  async function expectAnswers(expected, paths) {
    for (const path of paths) expect(await answer(path), path).toBe(expected);
  }
  const tally = (fields) =>
    makara.call("POST", `/tally?${new URLSearchParams(fields)}`, undefined, {
      "User-Agent": PHONE.userAgent,
    });
  return { makara, panel, get, put, add, answer, expectAnswers, tally };
}

test("an old address is redirected however it is spelled, and never in place of one of our pages", async () => {
  const { makara, put, panel, add, answer } = await start();
  for (const address of [
    "https://eski.example/Şeker-Demo-Oyna/?utm_source=a#b",
    "/?p=123",
    "oyun.php?id=5&s=1",
    "//evil.example/x",
    "/game/eski",
  ])
    expect((await add(address)).status).toBe(303);
  await add("/category/tatli/", "Kategori: Şeker");

  for (const path of [
    "/%C5%9Feker-demo-oyna",
    "/Şeker-Demo-Oyna/?ref=1",
    "/?ref=1&p=123",
    "/oyun.php?s=1&id=5",
    "/x",
    "/game/eski/",
  ])
    expect(await answer(path)).toBe("301 /game/sweet-bonanza");
  expect(await answer("/x?fbclid=1&UTM_SOURCE=a&ref=1")).toBe(
    "301 /game/sweet-bonanza?fbclid=1&UTM_SOURCE=a",
  );
  expect(await answer("/category/tatli?utm_source=tg")).toBe("301 /kategori/seker?utm_source=tg");
  expect(await Promise.all(["/?p=1234", "/", "/oyun.php?id=6", "/oyun.php"].map(answer))).toEqual([
    200, 200, 404, 404,
  ]);

  for (const address of [
    "/",
    "https://eski.example",
    "/?q=a",
    "/gizlilik/",
    "/ADMIN/x",
    "/api/games",
    "/sitemap.xml",
    "/go/a",
    "/game/wolf-gold",
    "/kategori/meyve",
    "javascript:a",
  ])
    expect((await add(address)).status, address).toBeGreaterThanOrEqual(400);
  expect((await add("/x", "Wolf Gold")).words).toContain('/x zaten "Sweet Bonanza" sayfasına gidiyor');
  expect((await add("/y", "https://evil.example/")).words).toContain("oyun, kategori ya da yazı yok");

  await makara.addGame({ title: "Eski" });
  expect(await answer("/game/eski")).toBe(200);
  await panel.post("/admin/games/addresses", { remove: "/x" });
  expect(await answer("/x")).toBe(404);
  expect(await answer("/games/sweet-bonanza?utm_source=tg&a=1")).toBe(
    "301 /game/sweet-bonanza?utm_source=tg",
  );
  await put("sweet-bonanza", { isHidden: true });
  expect(await answer("/?p=123")).toBe(200);

  await makara.admin("DELETE", "/api/games/sweet-bonanza");
  await add("/?p=123", "Wolf Gold");
  const recovered = await panel.post("/admin/trash", { kind: "game", id: "sweet-bonanza" });
  expect(recovered.words).toContain('/?p=123 zaten "Wolf Gold" sayfasına gidiyor');
});

test("letter case, accents and WordPress's endings follow the stored address", async () => {
  const { put, add, expectAnswers } = await start();
  for (const address of ["/ışıklı-kale/", "/ara.php?ad=7%2B7", "/?p=41", "/IŞIKLI-KALE", "/sayfa/2"])
    await add(address);
  await add("/sayfa /index.php?p=77", "Wolf Gold");
  await expectAnswers("301 /game/wolf-gold", ["/?p=77"]);
  await expectAnswers("301 /game/sweet-bonanza", [
    ...[
      "/Işıklı-Kale/",
      "/ıs\u0327ıklı-kale",
      "/isikli-kale",
      "/ara.php?ad=7%2B7",
      "/index.php?p=41",
      "/sayfa/2/amp",
    ],
    ...[
      "amp/",
      "embed/",
      "feed/",
      "feed/atom/",
      "comment-page-2/",
      "page/3/",
      "2/",
      "trackback/",
      "?amp=1",
    ].map((ending) => `/ışıklı-kale/${ending}`),
    ...["/index.php/ışıklı-kale/", "/game/sweet-bonanza/amp/"],
  ]);
  await expectAnswers(404, ["/ara.php?ad=7+7", "/index.php?p=42", "/ışıklı-kale/baska"]);
  expect((await put("sweet-bonanza", {})).body.data.oldAddresses).toEqual([
    "/ışıklı-kale",
    "/ara.php?ad=7%2B7",
    "/?p=41",
    "/sayfa/2",
  ]);
  expect((await put("wolf-gold", { oldAddresses: ["/isikli-kale"] })).status).toBe(409);
});

test("an old address may lead to any public page", async () => {
  const { makara, panel, add, answer } = await start();
  await makara.admin("POST", "/api/pages", { title: "RTP nedir?" });
  for (const [address, target, path] of [
    ["/?page_id=2", "ana sayfa", "/"],
    ["/anasayfa.html", "/", "/"],
    ["/bize-ulasin/", "İLETİŞİM", "/iletisim"],
    ["/blog/", `${makara.url}/yazilar`, "/yazilar"],
    ["/yazi/eski-rtp", "Yazı: RTP nedir?", "/yazi/rtp-nedir"],
  ]) {
    await add(address, target);
    expect(await answer(address)).toBe(`301 ${path}`);
  }
  expect((await add("/Bize-Ulaşın")).words).toContain('zaten "İletişim" sayfasına gidiyor');
  expect((await panel.get("/admin/games/addresses")).words).toMatch(
    /anasayfa.html → Ana Sayfa.*→ Yazı: RTP/s,
  );
  await panel.post("/admin/games/addresses", { remove: "/bize-ulasin" });
  expect(await answer("/bize-ulasin")).toBe(404);
  expect((await panel.get("/admin/history")).words).toMatch(
    /İletişim\s+değiştirildi Silinen Eski Adres \/bize-ulasin/,
  );
});

test("an unknown post's number is listed as missing", async () => {
  const { makara, tally } = await start();
  for (const page of ["/?p=123&fbclid=a", "/?fbclid=a", "/?q=dede"]) await tally({ visit: "", page });
  const names = (kind) => makara.sql("select name from audience_days where kind = ?", kind);
  expect([names("missing"), names("landing")]).toEqual([[{ name: "/?p=123" }], [{ name: "/" }]]);
});

test("what was deleted leads to its namesake, also after the trash is emptied", async () => {
  const { makara, panel, put, expectAnswers } = await start();
  const paths = ["/game/sweet-bonanza", "/games/sweet-bonanza", "/eski-seker"];
  await put("sweet-bonanza", { oldAddresses: ["/eski-seker"] });
  await makara.admin("DELETE", "/api/games/sweet-bonanza");
  await expectAnswers(404, ["/game/sweet-bonanza", "/eski-seker"]);
  await makara.addGame({ title: "SWEET BONANZA" });
  await expectAnswers("301 /game/sweet-bonanza-2", paths);
  await panel.post("/admin/trash/empty", { upTo: Date.now() });
  expect(makara.sql("select * from trash")).toEqual([]);
  await makara.admin("DELETE", "/api/games/sweet-bonanza-2");
  await makara.addGame({ title: "Sweet Bonanza" });
  await expectAnswers("301 /game/sweet-bonanza-3", [...paths, "/game/sweet-bonanza-2"]);
  await put("sweet-bonanza-3", { title: "Tatlı Şölen" });
  await expectAnswers("301 /game/sweet-bonanza-3", ["/game/sweet-bonanza", "/eski-seker"]);
  await put("wolf-gold", { oldAddresses: ["/eski-seker"] });
  await expectAnswers("301 /game/wolf-gold", ["/eski-seker"]);

  await makara.admin("POST", "/api/pages", { title: "RTP" });
  await makara.admin("DELETE", "/api/pages/rtp");
  await makara.admin("POST", "/api/pages", { title: "RTP" });
  await expectAnswers("301 /yazi/rtp-2", ["/yazi/rtp"]);
});

test("a closed game keeps its page and addresses, leaves every list, and counts no play", async () => {
  const { makara, panel, get, put, expectAnswers, tally } = await start();
  await put("sweet-bonanza", { article: "Kalıcı yazı", oldAddresses: ["/eski"] });
  await makara.call("POST", "/game/sweet-bonanza", formOf({}));
  expect((await panel.get()).text).toContain("Geçici Olarak Kapat: Sweet Bonanza");
  const lists = [
    "/",
    "/kategori/seker",
    "/tiles?q=sweet",
    "/tiles?sort=played",
    "/tiles/sugar-rush",
    "/api/games",
  ];
  const listing = () =>
    Promise.all(lists.map(async (path) => (await get(path)).text.includes('"sweet-bonanza"')));
  expect(await listing()).not.toContain(false);

  await panel.post("", { intent: "close", id: "sweet-bonanza" });
  expect(await listing()).not.toContain(true);
  expect((await makara.call("POST", "/tiles", formOf({ ids: "sweet-bonanza" }))).body).toEqual([]);
  const { status, text } = await get("/game/sweet-bonanza");
  expect([status, text.includes("<iframe"), text.includes("noindex")]).toEqual([200, false, false]);
  expect(wordsOf(text)).toMatch(/Geçici olarak kapalı.*Benzer Oyunlar.*Sugar Rush.*Kalıcı yazı/s);
  await expectAnswers("301 /game/sweet-bonanza", ["/eski", "/games/sweet-bonanza"]);
  expect((await get("/sitemap.xml")).text).toContain("/game/sweet-bonanza<");
  expect((await panel.get()).words).not.toContain("kez bildirildi");

  await tally({ game: "sweet-bonanza" });
  expect((await makara.call("POST", "/api/games/sweet-bonanza/view")).status).toBe(200);
  await panel.save("/games/edit/sweet-bonanza", { isFavorite: "on" });
  expect((await get("/api/games/sweet-bonanza")).body.data).toMatchObject({ isClosed: true, plays: 0 });
  await panel.save("/games/edit/sweet-bonanza", { isClosed: [] });
  expect(await listing()).not.toContain(false);
});

test("crawlers get one order, one sitemap and the site's icon", async () => {
  const { makara, panel, get, expectAnswers } = await start();
  for (const path of ["/", "/kategori/meyve"])
    for (const query of ["", "?sort=played", "?sort=az"]) {
      const { text } = await get(path + query);
      expect(text.includes('content="noindex"'), path + query).toBe(query !== "");
      expect(text.match(/<a [^>]*sort=[^>]*>/g).filter((link) => !link.includes('rel="nofollow"'))).toEqual(
        [],
      );
    }
  await expectAnswers("301 /sitemap.xml", [
    ...["/wp-sitemap.xml", "/wp-sitemap-posts-post-1.xml", "/sitemap_index.xml", "/post-sitemap2.xml"],
    ...["/sitemaps.xml", "/sitemaps/page-sitemap1.xml", "/sitemap-pt-post-2020-01.xml", "/sitemap.xml.gz"],
  ]);
  await expectAnswers(404, ["/feed.xml"]);

  async function colorOfIcon() {
    const icon = sharp(await (await fetch(`${makara.url}/favicon.ico`, { redirect: "error" })).arrayBuffer());
    return (await icon.stats()).dominant;
  }
  expect(await colorOfIcon()).not.toEqual({ r: 248, g: 8, b: 8 });
  const image = new File([await picture(300, 300, "", "#f00").png().toBuffer()], "a.png");
  await panel.post("/admin/settings/brand", { image });
  expect(await colorOfIcon()).toEqual({ r: 248, g: 8, b: 8 });
});

test("an address that only starts like the panel's or the API's gets the portal's 404", async () => {
  const { get } = await start();
  for (const path of ["/admin-x", "/api-oyun/x"])
    expect((await get(path)).text).toContain("Bunları Oynayabilirsiniz");
});
