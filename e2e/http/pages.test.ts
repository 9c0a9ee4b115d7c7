import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { renderSVG } from "uqr";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";

const SITE = "https://oyun.example.com";
let makara;
const get = (path, headers) => makara.call("GET", path, undefined, headers);

beforeAll(
  async () => (makara = await startMakara({ env: { PUBLIC_URL: SITE }, now: "2027-03-01T10:00:00Z" })),
);
afterAll(() => makara.stop());

test("each page tells search engines and chat previews about itself", async () => {
  const game = await makara.addGame({
    title: 'Tırnak "ve" <b>',
    description: "Kısa metin",
    coverUrl: "/uploads/a.webp",
  });
  const { text } = await get(`/game/${game._id}?utm_source=x`);
  expect(text).toContain("<title>Tırnak &quot;ve&quot; &lt;b&gt; Demo Oyna | Makara</title>");
  expect(text).toContain('<meta name="description" content="Kısa metin"/>');
  expect(text).toContain(`<link rel="canonical" href="${SITE}/game/${game._id}"/>`);
  expect(text).toContain(`<meta property="og:image" content="${SITE}/game/${game._id}/paylasim.jpg"/>`);

  for (const path of ["/", "/sorumlu-oyun", "/gizlilik", "/iletisim"]) {
    expect((await get(path)).text).toContain(`<link rel="canonical" href="${SITE}${path}"/>`);
    expect((await get(path)).text).not.toContain("noindex");
  }
  for (const path of ["/?q=wolf", "/admin/login"])
    expect((await get(path)).text).toContain('<meta name="robots" content="noindex"/>');
});

test("the sitemap's dates are those of edits, not of plays", async () => {
  const game = await makara.addGame({ title: "Tarihli" });
  const entry = async () =>
    new RegExp(`<loc>${SITE}/game/${game._id}</loc><lastmod>(.{10})`).exec(
      (await get("/sitemap.xml")).text,
    )[1];
  await makara.setClock("2027-03-05T10:00:00Z");
  await makara.call("POST", `/api/games/${game._id}/view`);
  expect(await entry()).toBe("2027-03-01");
  await makara.admin("PUT", `/api/games/${game._id}`, { description: "Yeni" });
  expect(await entry()).toBe("2027-03-05");
  expect((await get("/robots.txt")).text).toContain(`Sitemap: ${SITE}/sitemap.xml`);
});

test("the manifest's icons exist, and the QR code leads only to this site", async () => {
  const { body } = await get("/manifest.webmanifest");
  expect(body).toMatchObject({ name: "Makara", start_url: "/", display: "standalone" });
  for (const { src } of body.icons) expect((await get(src)).headers.get("Content-Type")).toBe("image/png");
  expect((await get("/qr.svg?path=/game/1")).text).toBe(renderSVG(`${SITE}/game/1`, { border: 3 }));
  expect((await get("/qr.svg?path=.evil.example")).text).toBe(renderSVG(`${SITE}/`, { border: 3 }));
});

test.each([
  ["/yok", "Sayfa bulunamadı"],
  ["/game/yok", "Oyun bulunamadı"],
  ["/games/7-monkeys", "Oyun bulunamadı"],
  ["/uploads/yok.webp", "adres yok"],
])("%s is a real 404", async (path, words) => {
  expect(await get(path)).toMatchObject({ status: 404, text: expect.stringContaining(words) });
});

test("a database that can't be read gives a red Turkish error, with no detail of it", async () => {
  const broken = await startMakara();
  const [game] = (await broken.call("GET", "/api/games")).body.data;
  broken.sql("alter table games rename to gone");
  await broken.addAd({});
  for (const [path, words] of [
    ["/", "Oyunlar yüklenemedi"],
    [`/game/${game._id}`, "Oyun yüklenemedi"],
    ["/api/games", "Bir hata oluştu"],
  ]) {
    const { status, text } = await broken.call("GET", path);
    expect([status, text.includes(words), text.includes("no such table")]).toEqual([500, true, false]);
  }
  await broken.stop();
});

test("a first visit downloads little, and none of the panel, zod or the catalogue", async () => {
  const [game] = (await get("/api/games")).body.data;
  const pages = await Promise.all(
    ["/", `/game/${game._id}`].map((path) => get(path, { "Accept-Encoding": "br" })),
  );
  for (const { headers } of pages) expect(Number(headers.get("Content-Length"))).toBeLessThan(12_000);

  // The home page fetches the game page's code too.
  const paths = [...new Set(pages.flatMap(({ text }) => text.match(/\/assets\/[\w-]+\.js/g)))];
  const scripts = paths.map((path) =>
    readFileSync(join(import.meta.dirname, "../../build/client", path), "utf8"),
  );
  // Not synchronously: on a busy machine the server would close the idle connection unnoticed meanwhile.
  const packed = await Promise.all(scripts.map((code) => promisify(brotliCompress)(code)));
  expect(packed.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(115_000);
  expect(
    scripts
      .join()
      .match(/Admin Panel|Oyunu Düzenle|Site Adı|Takma Adlar|Oyun Üstü|\(boş\)|ZodError|vs20olympgate/g),
  ).toBeNull();

  const { headers } = await get(paths[0], { "Accept-Encoding": "gzip, br" });
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-encoding": "br",
    "content-type": "text/javascript; charset=utf-8",
    "cache-control": "public, max-age=31536000, immutable",
  });
});

test.each([
  ["gzip, deflate, br, zstd", "br"],
  ["gzip;q=1, br;q=0.1", "gzip"],
  ["br;q=0, *", "gzip"],
  ["identity;q=0, zstd", null],
])("Accept-Encoding: %s gets %s", async (accepted, encoding) => {
  expect((await get("/", { "Accept-Encoding": accepted })).headers.get("Content-Encoding")).toBe(encoding);
});
