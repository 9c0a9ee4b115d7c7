// When a game or a page appears, the date that it carries, and the games' cards in articles.
import { expect, onTestFinished, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard, wordsOf } from "../support/panel.js";

const at = (day, time = "12:00") => `2027-04-${day}T${time}:00+03:00`;
const iso = (...instant) => new Date(at(...instant)).toISOString();

async function start(env) {
  const makara = await startMakara({ now: at(10), env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop());
  const data = async (method, path, body) => (await makara.admin(method, `/api/${path}`, body)).body.data;
  return {
    makara,
    data,
    addPage: (fields) => data("POST", "pages", fields),
    get: (path, headers) => makara.call("GET", path, undefined, headers),
    grid: async (query = "") => (await makara.call("GET", `/tiles${query}`)).body.tiles,
  };
}
const titlesOf = (tiles) => tiles.map(({ title }) => title);

test("a scheduled game and page are nowhere until their time, and then everywhere, under a flood too", async () => {
  const { makara, addPage, get } = await start();
  const publishAt = at(11, "09:30");
  await makara.addGame({ title: "Eski" });
  await makara.addGame({ title: "Sürpriz", publishAt, oldAddresses: ["/eski-oyun"] });
  await addPage({ title: "Sürpriz", publishAt });
  await addPage({ title: "Liste", article: "/game/surpriz" });
  const lists = [
    "/",
    "/?q=s",
    "/tiles",
    "/game/eski",
    "/yazilar",
    "/yazi/liste",
    "/sitemap.xml",
    "/api/games",
  ];
  const own = [
    "/game/surpriz",
    "/tiles/surpriz",
    "/api/games/surpriz",
    "/yazi/surpriz",
    "/games/surpriz",
    "/eski-oyun",
  ];
  async function look() {
    const showing = [];
    for (const path of lists) {
      const answers = await Promise.all(Array.from({ length: 40 }, () => get(path)));
      if (answers.some(({ text }) => /s[uü]rpriz/i.test(text))) showing.push(path);
      expect(new Set(answers.map(({ text }) => /s[uü]rpriz/i.test(text))).size).toBe(1);
    }
    for (const path of own) if ((await get(path)).status !== 404) showing.push(path);
    return showing;
  }
  await makara.setClock("2027-04-11T09:29:10+03:00");
  expect(await look()).toEqual([]);
  expect((await makara.call("POST", "/api/games/surpriz/view")).status).toBe(404);
  await makara.setClock(publishAt);
  expect(await look()).toEqual([...lists, ...own]);
});

test("an item carries the date on which it appeared, and keeps it through being hidden", async () => {
  const { makara, data, addPage, get, grid } = await start();
  await addPage({ title: "Taslak", isHidden: true });
  await addPage({ title: "Planlı", publishAt: at(15) });
  await addPage({ title: "Erken", publishAt: at(29) });
  await addPage({ title: "Hemen" });
  await makara.addGame({ title: "Taslak", isHidden: true });
  await makara.addGame({ title: "Planlı", publishAt: at(15) });
  await makara.addGame({ title: "Hemen" });
  await makara.setClock(at(16));
  await makara.addGame({ title: "Sonra" });
  await data("PUT", "pages/erken", { publishAt: null });
  await data("PUT", "pages/hemen", { isHidden: true });
  await makara.setClock(at(17));
  for (const path of ["pages/taslak", "pages/hemen", "games/taslak"])
    await data("PUT", path, { isHidden: false });

  expect(wordsOf((await get("/yazilar")).text)).toMatch(
    /Taslak 17\.04\.2027 Erken 16\.04\.2027 Planlı 15\.04\.2027 Hemen 10\.04\.2027/,
  );
  const { text } = await get("/yazi/planli");
  expect([wordsOf(text), text]).toEqual([
    expect.stringContaining("Planlı 15.04.2027"),
    expect.stringContaining(`"datePublished":"${iso(15)}"`),
  ]);
  expect(titlesOf(await grid())).toEqual(["Taslak", "Sonra", "Planlı", "Hemen"]);
});

test("paging neither repeats nor skips games that appeared late", async () => {
  const { makara, get } = await start();
  for (let index = 0; index < 30; index++)
    await makara.addGame({
      title: `Oyun ${index}`,
      publishAt: index % 5 ? at(11 + (index % 3)) : null,
      rtp: index % 4 ? 90 + (index % 7) / 2 : null,
    });
  await makara.setClock(at(20));
  for (const sort of ["newest", "rtp"]) {
    const ids = [];
    for (let after = ""; after !== undefined;) {
      const { tiles, next } = (await get(`/tiles?${new URLSearchParams({ sort, after })}`)).body;
      ids.push(...tiles.map(({ id }) => id));
      after = next;
    }
    expect([ids.length, new Set(ids).size]).toEqual([30, 30]);
    const rtps = ids.map((id) => makara.sql("select rtp from games where id = ?", id)[0].rtp ?? 0);
    if (sort === "rtp") expect(rtps).toEqual(rtps.toSorted((a, b) => b - a));
  }
});

test("the form takes the time in Istanbul, and gives it back", async () => {
  const { makara, data } = await start();
  const panel = await openDashboard(makara);
  const refused = await panel.save("/admin/pages/new", { title: "Yazı", publishAt: "2027-02-30T10:00" });
  expect(refused.words).toContain("Yayın Zamanı geçerli bir gün olmalı");
  await panel.save("/admin/pages/new", { title: "Yazı", publishAt: "2027-04-12T09:30" });
  expect((await data("GET", "pages/yazi")).publishAt).toBe(iso(12, "09:30"));
  expect((await panel.get("/admin/pages/edit/yazi")).text).toContain('value="2027-04-12T09:30"');
});

test("a signed-in admin opens a hidden game or page, and no visitor gets that response", async () => {
  const { makara, addPage, get } = await start();
  await makara.addGame({ title: "Gizli", isHidden: true });
  await addPage({ title: "Planlı", article: "Henüz değil", publishAt: at(20) });
  const Cookie = await makara.signIn();
  for (const path of ["/game/gizli", "/yazi/planli", "/game/gizli.data"]) {
    const answers = await Promise.all(
      Array.from({ length: 80 }, (_, index) => get(path, index % 2 ? {} : { Cookie })),
    );
    expect(answers.map(({ status }) => status)).toEqual(answers.map((_, index) => (index % 2 ? 404 : 200)));
    expect([answers[0].headers.get("Cache-Control"), answers[0].headers.get("X-Robots-Tag")]).toEqual([
      "no-store",
      "noindex",
    ]);
  }
  expect(wordsOf((await get("/yazi/planli", { Cookie })).text)).toMatch(
    /Önizleme.*Planlı 20\.04\.2027 Henüz değil/,
  );
  expect((await get("/game/yok", { Cookie })).status).toBe(404);
  expect((await get("/game/gizli", { Cookie: "makara_session=yok" })).status).toBe(404);
});

test("a game's address on a line by itself becomes its card, and any other stays as it was typed", async () => {
  const { makara, data, addPage, get } = await start({ STARTER_GAMES: "1" });
  await data("PUT", "games/fruit-party", { isHidden: true });
  await data("DELETE", "games/wolf-gold");
  await data("PUT", "games/sugar-rush", { title: "<b>Şeker</b>" });
  const { host } = new URL(makara.url);
  const article = [
    `${makara.url}/game/sweet-bonanza`,
    `${makara.url}/game/sugar-rush/?utm_source=telegram&utm_medium=a_b`,
    "/game/fruit-party",
    "/game/wolf-gold",
    `[${makara.url}/game/the-dog-house](${makara.url}/game/the-dog-house)`,
    "Ara söz",
    `${host}/game/gates-of-olympus`,
    "",
    "1. /game/big-bass-splash",
    "2. /game/wild-west-gold",
    "",
    "https://baska.example/game/sweet-bonanza",
    "/game/hic-olmadi",
    "Bakın: /game/sweet-bonanza",
    "[Kendi sözüm](/game/sweet-bonanza)",
  ].join("\n");
  await addPage({ title: "En İyiler", article });
  const articleAt = async (path) => /<article.*<\/article>/s.exec((await get(path)).text)[0];
  const html = await articleAt("/yazi/en-iyiler");
  expect([...html.matchAll(/href="\/game\/([\w-]+)" data-card/g)].map(([, id]) => id)).toEqual([
    ...[
      "sweet-bonanza",
      "sugar-rush",
      "the-dog-house",
      "gates-of-olympus",
      "big-bass-splash",
      "wild-west-gold",
    ],
  ]);
  expect(html).toMatch(/<img[^>]*vs20fruitsw_200x200/);
  expect(html).not.toMatch(/fruit-party|wolf-gold|<b>Şeker/);
  expect(wordsOf(html)).toMatch(
    /The Dog House Pragmatic Play · RTP\s%96,51 · 5×3 Oyna .*Ara söz.*baska\.example\/game\/sweet-bonanza\s+\/game\/hic-olmadi\s+Bakın: \/game\/sweet-bonanza\s+Kendi sözüm.*iGaming Tools/s,
  );
  expect((await get("/yazi/en-iyiler")).text).toContain('name="description" content="Ara söz"');

  await data("PUT", "games/fruit-party", { isHidden: false, article: "/game/sweet-bonanza" });
  await data("PUT", "games/sweet-bonanza", { isClosed: true });
  expect(wordsOf(await articleAt("/yazi/en-iyiler"))).toMatch(
    /Sweet Bonanza Geçici olarak kapalı &lt;b.*Fruit Party/,
  );
  expect((await get("/game/fruit-party")).text).toContain('href="/game/sweet-bonanza" data-card');

  await addPage({ title: "Uzun", article: "/game/sugar-rush\n".repeat(1500) });
  expect((await articleAt("/yazi/uzun")).match(/data-card/g)).toHaveLength(100);
});

test("an article is sent once, and an edit, a card's change and a play show on the next request", async () => {
  const { makara, data, addPage, get } = await start();
  const panel = await openDashboard(makara);
  await makara.addGame({ title: "Nar", categories: ["meyve"] });
  await makara.addGame({ title: "Elma" });
  await addPage({ title: "Yazı" });
  const writers = {
    "/game/nar": (article) => data("PUT", "games/nar", { article }),
    "/yazi/yazi": (article) => data("PUT", "pages/yazi", { article }),
    "/kategori/meyve": (article) => panel.save("/admin/games/categories/edit/meyve", { article }),
    "/": (homeArticle) => panel.save("/admin/settings", { homeArticle }),
  };
  const countIn = async (path, words) => (await get(path)).text.split(words).length - 1;
  for (const [path, write] of Object.entries(writers))
    for (const word of ["evvelki", "sonraki"]) {
      await write(`Giriş\n\n## ${word}\n\n/game/elma`);
      const dataPath = path === "/" ? "/_root.data" : `${path}.data`;
      expect([await countIn(path, word), await countIn(dataPath, word)], path).toEqual([1, 1]);
    }
  expect(await countIn("/tiles/nar", "sonraki")).toBe(1);

  for (const path of Object.keys(writers)) expect(await countIn(path, "%91,25")).toBe(0);
  await data("PUT", "games/elma", { rtp: 91.25 });
  for (const path of Object.keys(writers)) expect(await countIn(path, "%91,25"), path).toBe(1);

  await makara.call("POST", "/api/games/nar/view");
  expect(await countIn("/game/nar", ">1 görüntülenme")).toBe(1);
});

test("only an article's links to pages that exist are left to the page's script", async () => {
  const { makara, addPage, get } = await start();
  await makara.addGame({ title: "Nar", oldAddresses: ["/game/eski", "/?p=7"] });
  const links = [
    "/game/nar",
    `${makara.url}/iletisim`,
    "/game/eski",
    "/?p=7",
    "https://baska.example/game/nar",
  ];
  await addPage({ title: "Yazı", article: links.map((link) => `Bakın: [bu](${link})`).join("\n") });
  const marked = (await get("/yazi/yazi")).text.matchAll(/<a data-page href="([^"]+)/g);
  expect(Array.from(marked, ([, link]) => link)).toEqual(links.slice(0, 2));
});

test("the home page leads to the latest articles, and an article leads on", async () => {
  const { makara, addPage, get } = await start();
  await makara.addGame({ title: "Oyun" });
  await addPage({ title: "Hakkımızda", inFooter: true });
  expect(wordsOf((await get("/")).text)).not.toContain("Son Yazılar");
  for (const title of ["Bir", "İki", "Üç", "Dört"]) await addPage({ title });
  const day = "10.04.2027";
  expect(wordsOf((await get("/")).text)).toContain(
    `Yazılar Oyun Tüm oyunlar gösteriliyor Son Yazılar Dört ${day} Üç ${day} İki ${day} Tüm Yazılar`,
  );
  expect(wordsOf((await get("/yazi/uc")).text)).toContain(
    `Diğer Yazılar Dört ${day} İki ${day} Bir ${day} Tüm Yazılar Bir Oyun Deneyin Oyun`,
  );
});

test("a provider has a page, and visitors are offered the choice once there are two", async () => {
  const { makara, data, get, grid } = await start({ STARTER_GAMES: "1" });
  const choicesAt = async (path) =>
    wordsOf(
      /aria-label="Sağlayıcılar".*?<\/nav>/.exec((await get(path)).text)?.[0].replace(/.*?>/, "") ?? "",
    ).trim();
  expect(await choicesAt("/")).toBe("");
  expect((await get("/game/wolf-gold")).text).toMatch(
    /href="\/saglayici\/pragmatic-play"[^>]*>Pragmatic Play</,
  );
  expect((await get("/saglayici/playn-go")).status).toBe(404);

  await makara.addGame({ title: "Ölüler Kitabı", provider: "Play'n GO" });
  await makara.addGame({ title: "Ay Prensesi", provider: "PLAY’N GO" });
  expect([await choicesAt("/"), await choicesAt("/saglayici/play-n-go")]).toEqual([
    "Pragmatic Play Play'n GO",
    "Play'n GO Pragmatic Play",
  ]);
  const { text } = await get("/saglayici/play-n-go");
  expect(wordsOf(text)).toMatch(
    /Play'n GO Slotları.*Tüm Oyunlar.*Ay Prensesi Ölüler Kitabı Tüm oyunlar gösteriliyor/,
  );
  expect(text).toContain(`rel="canonical" href="${makara.url}/saglayici/play-n-go"`);
  expect(titlesOf(await grid("?category=provider:play-n-go&sort=az"))).toEqual([
    "Ay Prensesi",
    "Ölüler Kitabı",
  ]);
  expect((await get("/sitemap.xml")).text).toContain("/saglayici/play-n-go<");
  for (const old of ["/game-provider/playn-go/", "/saglayici/PlaynGO", "/saglayici/play-n-go/page/2/"])
    expect((await get(old)).headers.get("Location")).toBe("/saglayici/play-n-go");
  expect((await get("/provider/netent/")).status).toBe(404);
  expect((await get("/kategori/provider:play-n-go")).status).toBe(404);

  for (const id of ["oluler-kitabi", "ay-prensesi"]) await data("PUT", `games/${id}`, { provider: null });
  expect([await choicesAt("/"), (await get("/saglayici/play-n-go")).status]).toEqual(["", 404]);
});

test("a category's link keeps the order, and a game of the last two months is marked new", async () => {
  const { makara, get, grid } = await start({ STARTER_GAMES: "1" });
  expect((await get("/?sort=rtp")).text).toMatch(
    /aria-current="true">En Yüksek RTP.*href="\/kategori\/[\w-]+\?sort=rtp" rel="nofollow"/,
  );
  for (const released of ["2027-04", "2027-02", "2027-01", "2027"])
    await makara.addGame({ title: released, released });
  expect(titlesOf((await grid()).filter(({ isNew }) => isNew))).toEqual(["2027-02", "2027-04"]);
  await makara.setClock("2027-05-20T12:00:00+03:00");
  expect(wordsOf((await get("/")).text).match(/\S+ Yeni (?!Çok)/g)).toEqual(["2027-04 Yeni "]);
});
