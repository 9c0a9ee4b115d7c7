// The feed, what a shared link shows, and the panel's tagged links.
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { addAccount, formOf, openDashboard, WRITER } from "../support/panel.js";

const NOW = "2026-03-09T12:00:00+03:00";
const LATER = "2026-03-10T09:30:00+03:00";

async function start(env = {}) {
  const makara = await startMakara({ now: NOW, env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop());
  const get = (path) => makara.call("GET", path);
  return {
    makara,
    get,
    addPage: async (fields) => (await makara.admin("POST", "/api/pages", fields)).body.data,
    inFeed: async () =>
      [...(await get("/feed")).text.matchAll(/<item><title>(.*?)</g)].map(([, title]) => title),
    metaOf: async (path, name) => new RegExp(`"${name}" content="([^"]*)`).exec((await get(path)).text)?.[1],
  };
}

test("the feed has what visitors may see, by the date that each carries", async () => {
  const { makara, get, addPage, inFeed } = await start();
  await makara.addGame({ title: "Planlı", publishAt: LATER });
  await addPage({ title: "Planlı yazı", publishAt: "2026-03-10T09:00:00+03:00" });
  await addPage({ title: "Gizli yazı", isHidden: true });
  await addPage({ title: "Yazı" });
  await makara.setClock("2026-03-09T13:00:00+03:00");
  await makara.addGame({ title: "Yeni" });
  await makara.addGame({ title: "Eski", publishAt: "2026-01-01T00:00:00+03:00" });
  await makara.addGame({ title: "Gizli", isHidden: true });
  await makara.addGame({ title: "Kapalı", isClosed: true });
  expect(await inFeed()).toEqual(["Yeni", "Yazı", "Eski"]);

  await makara.setClock(LATER);
  await makara.admin("DELETE", "/api/games/yeni");
  expect(await inFeed()).toEqual(["Planlı", "Planlı yazı", "Yazı", "Eski"]);
  const { text, headers } = await get("/feed");
  expect(text).toContain(`<guid>${makara.url}/game/planli</guid><pubDate>Tue, 10 Mar 2026 06:30:00 GMT<`);
  expect(headers.get("Content-Type")).toBe("application/rss+xml; charset=utf-8");
  expect(headers.get("Cache-Control")).toBe((await get("/sitemap.xml")).headers.get("Cache-Control"));
  expect((await get("/yazi/yazi")).text).toContain('rel="alternate" type="application/rss+xml" href="/feed"');
});

test("a bulk add pushes no page out of the feed", async () => {
  const { makara, addPage, inFeed } = await start();
  await addPage({ title: "RTP nedir?" });
  await makara.setClock(LATER);
  const panel = await openDashboard(makara);
  await panel.post("/games/bulk-add");
  await expect.poll(async () => (await panel.get("/job")).words, { timeout: 60_000 }).toContain("tamamlandı");
  const titles = await inFeed();
  expect([titles.length, titles.at(-1)]).toEqual([31, "RTP nedir?"]);
});

test("WordPress's feed addresses lead to the feed, and a post's to the post", async () => {
  const { makara, get } = await start({ STARTER_GAMES: "1" });
  await makara.addGame({ title: "Nar", oldAddresses: ["/nar-oyna", "/?p=7"] });
  const panel = await openDashboard(makara);
  const saved = await panel.save("/admin/games/categories/edit/meyve", {
    oldAddresses: "/category/meyve\n/?cat=3",
  });
  expect(saved.status).toBe(303);
  async function answerTo(path) {
    const { status, headers } = await get(path);
    return headers.get("Location") ?? status;
  }
  for (const path of [
    ...["/feed/rss2/", "/feed/atom/", "/rss", "/RSS2/", "/comments/feed/", "/index.php/feed/"],
    ...["/?feed=rss2", "/index.php?feed=atom", "/?feed=rss2&cat=3", "/wp-rss2.php", "/wp-commentsrss2.php"],
    ...["/category/meyve/feed/", "/kategori/meyve/feed/", "/category/yok/feed/atom/", "/tag/slot/feed/"],
  ])
    expect(await answerTo(path), path).toBe("/feed");
  expect((await get("/feed/")).text).toContain("<rss");
  for (const path of ["/nar-oyna/feed/", "/?feed=rss2&p=7"]) expect(await answerTo(path)).toBe("/game/nar");
  for (const path of ["/api/games/feed", "/api/yok?feed=1", "/feedback"])
    expect(await answerTo(path)).toBe(404);
});

test("every shared link has a wide picture, and a page's is its first", async () => {
  const { makara, get, addPage, metaOf } = await start({ STARTER_GAMES: "1" });
  const red = sharp({ create: { width: 800, height: 800, channels: 3, background: "#c00" } });
  const image = new File([await red.png().toBuffer()], "a.png");
  const { imageUrl } = (await makara.admin("POST", "/api/upload/ad", formOf({ image }))).body;
  await addPage({ title: "Resimli", article: `Giriş\n\n![](${imageUrl})` });
  await addPage({ title: "Bozuk", article: "![](/uploads/yok.webp)" });
  await addPage({ title: "Yalın", article: "Giriş" });
  await addPage({ title: "Planlı", article: `![](${imageUrl})`, publishAt: LATER });

  async function cardOf(path) {
    expect(await metaOf(path, "twitter:card")).toBe("summary_large_image");
    const response = await fetch(await metaOf(path, "og:image"));
    const { format, width, height } = await sharp(await response.arrayBuffer()).metadata();
    return `${format} ${width}×${height}`;
  }
  expect(await cardOf("/yazi/resimli")).toBe("jpeg 1200×630");
  for (const path of ["/", "/kategori/meyve", "/yazilar", "/yazi/yalin", "/yazi/bozuk"])
    expect(await cardOf(path), path).toBe("png 1200×630");
  expect((await get("/yazi/planli/paylasim.jpg")).status).toBe(404);
});

test("a game without a text of its own is described by its facts, in the head and in its form", async () => {
  const { makara, get, metaOf } = await start();
  const facts = {
    provider: "Elma",
    rtp: 96.5,
    reels: 6,
    pays: "megaways",
    ways: 117_649,
    volatility: "high",
  };
  await makara.addGame({ title: "Nar", ...facts });
  const described =
    "Nar demosunu ücretsiz oynayın: Elma yapımı, RTP %96,50, yüksek volatilite, 6 makara, 117.649 yollu Megaways. Gerçek para yatırılmaz, kazanılmaz.";
  expect(await metaOf("/game/nar", "description")).toBe(described);
  expect((await get("/game/nar")).text.replace(/<head>.*<\/head>|<script.*?<\/script>/gs, "")).not.toContain(
    "yapımı",
  );
  const panel = await openDashboard(makara);
  expect((await panel.get("/games/edit/nar?draft=a")).words).toContain(described);

  await makara.admin("PUT", "/api/games/nar", { title: "Uzun ".repeat(20) });
  expect(await metaOf("/game/nar", "description")).toMatch(/Elma yapımı.* kazanılmaz\.$/);
  await makara.admin("PUT", "/api/games/nar", { article: "## Başlık\n\nKendi **yazısı**." });
  expect(await metaOf("/game/nar", "description")).toBe("Kendi yazısı.");
});

test("a writer without scripts gets the tagged links after a save, and is told who can't open them yet", async () => {
  const { makara } = await start();
  await addAccount(makara, WRITER, "writer");
  const panel = await openDashboard(makara, WRITER);
  const saved = await panel.follow(
    await panel.save("/admin/pages/new", { title: "Nar", publishAt: "2026-03-10T09:30" }),
  );
  expect(saved.words).toContain("Planlı: 10.03.2026 09:30");
  const dialog = await panel.get(/href="([^"]+)"[^>]*>Aç ya da paylaş/.exec(saved.text)[1]);
  expect(dialog.words).toContain("Yayın zamanı 10.03.2026 09:30");
  for (const source of ["telegram", "instagram", "x"])
    expect(dialog.text).toContain(`value="${makara.url}/yazi/nar?utm_source=${source}&amp;utm_campaign=nar"`);

  await makara.addGame({ title: "Nar", isHidden: true, publishAt: LATER });
  expect((await panel.get("/games/share/nar")).words).toContain("yayın zamanı gelse de");
  expect((await panel.get("/games/share/yok")).status).toBe(404);
});

test("the list of games counts a scheduled one as hidden until its time", async () => {
  const { makara } = await start();
  await makara.addGame({ title: "Ayva", publishAt: LATER });
  const panel = await openDashboard(makara);
  const listed = async (only) => (await panel.get(`/admin/games?only=${only}`)).words;
  expect(await listed("hidden")).toMatch(/Ayva\s+Planlı: 10.03.2026 09:30/);
  expect(await listed("visible")).not.toContain("Ayva");
  await makara.setClock(LATER);
  expect(await listed("hidden")).not.toContain("Ayva");
  expect(await listed("visible")).toMatch(/Ayva(?!\s+Planlı)/);
});

test("the launch list gives the sitemap's address and the choice for wide windows, and Bing's tag is taken", async () => {
  const { makara, get, metaOf } = await start();
  const panel = await openDashboard(makara);
  expect((await panel.get()).text).toContain(`value="${makara.url}/sitemap.xml"`);
  expect((await panel.post("/launch", { wideWindows: "başka" })).status).toBe(400);
  await panel.post("/launch", { wideWindows: "gate" });
  expect((await panel.get()).words).toMatch(/ne göreceğini seçin\s+\(tamam\)/);
  expect((await get("/")).text).toContain("QR kodu");
  await panel.post("/launch", { wideWindows: "column" });
  expect((await get("/")).text).not.toContain("QR kodu");

  await panel.save("/admin/settings", { bingVerification: '<meta name="msvalidate.01" content="0A1B2C" />' });
  expect(await metaOf("/", "msvalidate.01")).toBe("0A1B2C");
});
