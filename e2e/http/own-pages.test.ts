import { decodeHTML } from "entities";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolders } from "../support/folders.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { formOf, openDashboard, wordsOf } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

const scratch = scratchFolders();

async function start(options) {
  const makara = await startMakara(options);
  onTestFinished(() => makara.stop("SIGKILL"));
  const get = (path) => makara.call("GET", path);
  const add = async (fields) => (await makara.admin("POST", "/api/pages", fields)).body.data;
  const put = (id, fields) => makara.admin("PUT", `/api/pages/${id}`, fields);
  return { makara, get, add, put, panel: await openDashboard(makara) };
}

const footerOf = ({ text }) =>
  /<footer.*<\/footer>/s
    .exec(text)[0]
    .match(/(?<=href=")[^"?]+/g)
    .slice(0, -3);
const headOf = ({ text }) => [
  /<title>(.*?)</.exec(text)[1],
  /name="description" content="([^"]*)/.exec(text)[1],
];

test("a page is made, changed and deleted through the API, with a token", async () => {
  const { makara, get, add, put } = await start();
  for (const [method, path] of [
    ["GET", ""],
    ["POST", ""],
    ["GET", "/a"],
    ["PUT", "/a"],
    ["DELETE", "/a"],
  ])
    expect((await makara.call(method, `/api/pages${path}`)).status).toBe(401);

  const page = await add({
    title: " RTP Nedir? ",
    article: "Bir **oran**.",
    _id: "x",
    oldAddresses: ["/Eski/"],
  });
  expect(page).toEqual({
    _id: "rtp-nedir",
    title: "RTP Nedir?",
    article: "Bir **oran**.",
    isHidden: false,
    inFooter: false,
    oldAddresses: ["/eski"],
    seoTitle: "",
    seoDescription: "",
    isNoIndex: false,
    publishAt: null,
    publishedAt: page.createdAt,
    createdAt: expect.any(String),
    updatedAt: expect.any(String),
  });
  expect((await put("rtp-nedir", page)).body.data).toEqual(page);
  expect((await put("rtp-nedir", { title: "Yeni" })).body.data).toMatchObject({
    _id: "rtp-nedir",
    article: page.article,
  });
  expect([(await add({ title: "RTP nedir" }))._id, (await add({ title: "龍" }))._id]).toEqual([
    "rtp-nedir-2",
    "yazi",
  ]);
  const { data } = (await makara.admin("GET", "/api/pages")).body;
  expect(data.map(({ _id, article }) => [_id, article])).toEqual(
    ["yazi", "rtp-nedir-2", "rtp-nedir"].map((id) => [id, undefined]),
  );

  const refused = await makara.admin("POST", "/api/pages", { article: "a".repeat(60_001), inFooter: "evet" });
  expect([refused.status, refused.body.fields]).toEqual([
    400,
    {
      title: "Başlık gerekli",
      article: "Yazı en fazla 60.000 karakter olabilir",
      inFooter: "Alt bilgide true ya da false olmalı",
    },
  ]);
  expect((await put("yazi", { oldAddresses: ["/ESKİ"] })).status).toBe(409);
  const remove = async () => (await makara.admin("DELETE", "/api/pages/yazi")).status;
  expect([
    await remove(),
    await remove(),
    (await put("yazi", {})).status,
    (await get("/yazi/yazi")).status,
  ]).toEqual([200, 404, 404, 404]);
});

test("visitors get a page, its list, its links and the sitemap as they are now", async () => {
  const { makara, get, add, put, panel } = await start();
  const footers = () =>
    Promise.all(
      ["/", "/game/wolf-gold", "/gizlilik", "/sorumlu-oyun", "/iletisim"].map(async (path) =>
        footerOf(await get(path)),
      ),
    );
  const sitemap = async () => (await get("/sitemap.xml")).text.match(/\/yazi[^<]*/g);
  expect([await footers(), await sitemap()]).toEqual([Array(5).fill([]), null]);
  expect(wordsOf((await get("/yazilar")).text)).toContain("Henüz yazı yok");

  await makara.addAd({ name: "Kahve" });
  await add({ title: "Reklam <ver>", article: "## Fiyat\n\nBize yazın.", inFooter: true });
  await add({ title: "Taslak", isHidden: true, inFooter: true });
  expect(await footers()).toEqual(Array(5).fill(["/yazilar", "/yazi/reklam-ver"]));
  expect(await sitemap()).toEqual(["/yazilar", "/yazi/reklam-ver"]);
  const shown = await get("/yazi/reklam-ver");
  expect(shown.text).toMatch(/alt="Kahve".*<h1>Reklam &lt;ver&gt;<\/h1>.*<h2>Fiyat<\/h2>/s);
  expect(shown.headers.get("Cache-Control")).toContain("public");
  expect((await get("/yazi/taslak")).status).toBe(404);

  await put("reklam-ver", { article: "Arayın." });
  for (const path of ["/yazi/reklam-ver", "/yazilar"])
    expect(wordsOf((await get(path)).text)).toContain("Arayın.");

  await panel.post("/admin/pages/delete/reklam-ver");
  expect([await footers(), (await get("/yazi/reklam-ver")).status]).toEqual([Array(5).fill([]), 404]);
  await panel.post("/admin/trash", { id: "yazi/reklam-ver" });
  expect(wordsOf((await get("/yazi/reklam-ver")).text)).toContain("Arayın.");
  expect((await panel.get("/admin/history?item=yazi/reklam-ver")).words).toMatch(
    /geri alındı.*silindi.*Bize yazın.*Arayın.*eklendi/s,
  );

  for (let number = 1; number <= 21; number++) await add({ title: `Sayı ${number}`, inFooter: number <= 10 });
  expect((await put("sayi-21", { inFooter: true })).body.error).toContain("en fazla 12 yazı");
  const listed = async (query) =>
    /<article.*<\/article>/s.exec((await get(`/yazilar${query}`)).text)[0].match(/(?<=href="\/yazi)[^"]+/g);
  const first = await listed("");
  expect([first.length, first[0], first.at(-1)]).toEqual([21, "/sayi-21", "lar?after=sayi-2"]);
  expect(await listed("?after=sayi-2")).toEqual(["/sayi-1", "/reklam-ver"]);
});

test("a game, a category, a page and the home page take their own words for a search result", async () => {
  const { makara, get, add, put, panel } = await start();
  await add({ title: "RTP", article: "## Giriş\n\nBir **oran**." });
  const heads = () =>
    Promise.all(
      ["/game/wolf-gold", "/kategori/seker", "/yazi/rtp", "/"].map(async (path) => headOf(await get(path))),
    );
  const usual = await heads();
  expect(usual.map(([title]) => title)).toEqual(
    ["Wolf Gold Demo Oyna", "Şeker Slotları: Ücretsiz Demo", "RTP", "Ücretsiz Demo Slot Oyunları"].map(
      (title) => `${title} | Makara`,
    ),
  );
  expect(usual[2][1]).toBe("Bir oran.");

  async function setAll(seo) {
    await makara.admin("PUT", "/api/games/wolf-gold", seo);
    await put("rtp", seo);
    await panel.save("/admin/games/categories/edit/seker", seo);
    await panel.save("/admin/settings", seo);
  }
  await setAll({ seoTitle: "Kendi <başlığım>", seoDescription: "İki\nsatır" });
  // Saving without touching them keeps them.
  await setAll({});
  expect(await heads()).toEqual(Array(4).fill(["Kendi &lt;başlığım&gt;", "İki satır"]));
  await setAll({ seoTitle: "", seoDescription: "" });
  expect(await heads()).toEqual(usual);
});

test("a game, a category or a page that is closed to search engines says so, and leaves only the sitemap", async () => {
  const { makara, get, add, panel } = await start();
  await add({ title: "RTP" });
  const forms = {
    "/game/wolf-gold": "/games/edit/wolf-gold",
    "/kategori/seker": "/admin/games/categories/edit/seker",
    "/yazi/rtp": "/admin/pages/edit/rtp",
  };
  const isNoIndex = async (path) =>
    (await get(path)).text.includes('<meta name="robots" content="noindex"/>');
  async function sitemap() {
    // Enough requests at once for the front to keep a copy.
    const [{ text }] = await Promise.all(Array.from({ length: 30 }, () => get("/sitemap.xml")));
    return [...text.matchAll(/<loc>(.*?)</g)].map(([, url]) => new URL(url).pathname).sort();
  }
  const all = await sitemap();
  expect(all).toEqual(expect.arrayContaining(Object.keys(forms)));

  for (const [path, form] of Object.entries(forms)) {
    await panel.save(form, { isNoIndex: "on" });
    // Saving without touching it keeps it.
    await panel.save(form, { seoTitle: "Başlık" });
    expect(await sitemap()).toEqual(all.filter((other) => other !== path));
    for (const other of ["/", "/yazilar", ...Object.keys(forms)])
      expect(await isNoIndex(other), other).toBe(other === path);
    for (const query of ["", "?sort=az", "?after=sweet-bonanza&skipped=1"])
      expect([(await get(path + query)).status, await isNoIndex(path + query)]).toEqual([200, true]);
    const lists = await Promise.all(["/", "/?q=wolf", "/yazilar"].map(get));
    expect(lists.some(({ text }) => text.includes(`href="${path}`))).toBe(true);
    expect((await panel.get(form)).words).toContain("Arama sonuçlarında çıkmaz");

    await panel.save(form, { isNoIndex: [] });
    expect([await sitemap(), await isNoIndex(path)]).toEqual([all, false]);
  }
  expect((await panel.get("/admin/history")).words.match(/Arama motorlarına kapalı/g)).toHaveLength(6);
  expect((await panel.get("/admin/settings")).text).not.toContain("isNoIndex");
  for (const path of ["/api/games/wolf-gold", "/api/pages/rtp"])
    expect((await makara.admin("PUT", path, { isNoIndex: true })).body.data.isNoIndex).toBe(true);
});

test("without scripts a picture goes into the text, 'Önizle' shows it, and it stays for as long as a page has it", async () => {
  const folder = scratch();
  const { makara, get, panel } = await start({ folder });
  const articleName = "article";
  const articlePicture = new File([await picture(2400, 1000).png().toBuffer()], "a.png");
  const previewed = await panel.post("/admin/pages/new", {
    title: "Resimli",
    article: "**Kalın**",
    articlePicture,
    articleName,
    intent: "previewArticle",
  });
  const [, article] = /name="article"[^>]*>(.*?)<\/textarea/s.exec(previewed.text);
  expect(previewed.text).toMatch(/data-previewing.*<strong>Kalın<\/strong>.*width="1200" height="500"/s);
  expect(makara.sql("select * from pages")).toEqual([]);
  const refused = await panel.post("/admin/pages/new", {
    title: "Resimli",
    article,
    articlePicture: new File(["a"], "a.png"),
  });
  expect(refused.words).toMatch(/Kalın.*geçerli bir resim dosyası/s);

  await panel.post("/admin/pages/new", { title: "Resimli", article });
  await panel.save("/admin/settings", {
    name: "Makara",
    wideWindows: "gate",
    homeArticle: "",
    articleName: "homeArticle",
    articlePicture,
  });
  const inUse = await Promise.all(
    ["/yazi/resimli", "/"].map(async (path) => /\/uploads\/[^"]+/.exec((await get(path)).text)[0]),
  );
  await panel.post("/admin/pages/new", { articlePicture, intent: "previewArticle" });
  await makara.stop();

  const uploads = () => readdirSync(join(folder, "uploads")).filter((name) => name.endsWith(".webp"));
  expect(uploads()).toHaveLength(3);
  for (const name of uploads()) utimesSync(join(folder, "uploads", name), 1, 1);
  await start({ folder });
  await expect.poll(uploads).toHaveLength(2);
  expect(inUse.filter((path) => existsSync(join(folder, path)))).toHaveLength(2);
});

test("the longest article outlasts an ended session", async () => {
  const { makara, add } = await start();
  const text = (word) =>
    `${word} çığ gibi büyüyen şöhreti, "ödülü" ve %96'sı.\n`.repeat(1400).slice(0, 59_999) + "!";
  const { _id } = await add({ title: "Uzun", article: text("Eski") });
  const fields = { title: "Uzun", article: text("Yeni").replaceAll("\n", "\r\n") };
  const base = JSON.stringify({ title: "Uzun", article: text("Eski") });
  const sent = await makara.call(
    "POST",
    `/admin/login?next=/admin/pages/edit/${_id}&resent=1`,
    formOf({ kept: "base title article", base, ...fields }),
  );
  const [, typed] = /name="typed" value="([^"]*)"/.exec(sent.text);
  await makara.call(
    "POST",
    `/admin/login?next=/admin/pages/edit/${_id}`,
    formOf({ ...ADMIN, typed: decodeHTML(typed) }),
  );
  const [draft] = makara.sql("select value ->> '$.values.article' as article from drafts");
  expect(draft?.article === fields.article).toBe(true);
});
