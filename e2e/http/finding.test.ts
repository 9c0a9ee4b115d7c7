import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DATABASE, scratchFolders, withDatabase } from "../support/folders.js";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

const scratch = scratchFolders();

async function start(options) {
  const makara = await startMakara(options);
  onTestFinished(() => makara.stop());
  return { makara, panel: await openDashboard(makara) };
}

test("the starters take their places in a bulk add, and in an earlier release's, and 'Popüler Oyunlar' stays", async () => {
  const { makara, panel } = await start();
  const favorites = async () => /data-favorites.*?<\/ul>/.exec((await makara.call("GET", "/")).text)[0];
  const gamesOf = async (site) =>
    (await site.call("GET", "/api/games")).body.data.map(({ title, released }) => [released ?? "", title]);
  const before = await favorites();
  await panel.post("/admin/games/bulk-add");
  await expect
    .poll(async () => (await panel.get("/job")).words, { timeout: 50_000 })
    .toContain("İşlem tamamlandı");
  const games = await gamesOf(makara);
  expect(games).toHaveLength(668);
  expect(games).toEqual(games.toSorted(([a], [b]) => b.localeCompare(a)));
  expect(await favorites()).toBe(before);

  // The same games as format 2 stored them, with the starters left in the first batch.
  const folder = scratch();
  cpSync(join(import.meta.dirname, "../fixtures/format-2/site"), folder, { recursive: true });
  const columns = `seq, id, title, title_key, is_favorite, is_hidden, created_at, updated_at, cover_url, iframe_url,
    description, released`;
  withDatabase(join(folder, DATABASE), (database) => {
    database.prepare("attach ? as site").run(join(makara.folder, DATABASE));
    database.exec(`delete from main.games; delete from main.trash; delete from main.deleted_games;
      insert into main.games (batch, ${columns}) select iif(is_favorite, 1, 2), ${columns} from site.games`);
  });
  expect(await gamesOf((await start({ folder })).makara)).toEqual(games);
});

test("the footer has the operator's accounts, and only the catalogue's categories carry its credit", async () => {
  const { makara, panel } = await start();
  const save = (fields) => panel.save("/admin/settings", fields);
  for (const xUrl of ["javascript:alert(1)", "https://t.me/makara", "-", "iki sözcük"])
    expect(await save({ xUrl }), xUrl).toMatchObject({
      status: 400,
      words: expect.stringContaining("X adresi https://x.com/… gibi bir adres ya da @kullanıcı adı olmalı"),
    });
  await save({
    telegramUrl: " @makara_1",
    instagramUrl: "makara.slot",
    youtubeUrl: "www.youtube.com/@makara",
  });
  await panel.post("/admin/games/categories/new", { name: "Seçtiklerimiz" });
  await makara.addGame({ title: "Nar", categories: ["sectiklerimiz"] });
  const { text } = await makara.call("GET", "/kategori/sectiklerimiz");
  expect([...text.matchAll(/href="([^"]+)" target="_blank" rel="me/g)].map(([, href]) => href)).toEqual([
    "https://t.me/makara_1",
    "https://www.instagram.com/makara.slot",
    "https://www.youtube.com/@makara",
  ]);
  expect(text).not.toContain("CC BY");
  expect((await makara.call("GET", "/kategori/seker")).text).toContain("CC BY");

  const wayBack = async (path) => {
    const { text, headers } = await makara.call("GET", "/game/wolf-gold", undefined, {
      Accept: "text/html",
      Referer: makara.url + path,
    });
    return [/data-back[^>]*href="([^"]*)/.exec(text)[1], headers.get("Cache-Control").split(",")[0]];
  };
  expect(await wayBack("/kategori/seker?sort=az")).toEqual(["/kategori/seker?sort=az#oyunlar", "no-store"]);
  for (const path of ["/", "//example.com/", ".example.com/a", "/game/wolf-gold"])
    expect(await wayBack(path)).toEqual(["/", "public"]);
});

test("each link in 'Yardım' opens a screen, and it gives no figure", async () => {
  const { panel } = await start();
  const { text } = await panel.get("/admin/help");
  expect(text).toContain("<title>Yardım · Admin Panel</title>");
  const [, main] = /<main(.*)<\/main>/s.exec(text);
  const links = new Set([...main.matchAll(/href="([^"]+)"/g)].map(([, href]) => href));
  expect(links.size).toBeGreaterThan(25);
  for (const href of links)
    if (href.startsWith("#")) expect(main).toContain(`id="${href.slice(1)}"`);
    else expect((await panel.get(href)).status, href).toBe(200);
  expect(main.replace(/^.*?>|<.*?>|&#?\w+;|Kullandığınız sürüm: Makara [\d.]+/g, "")).not.toMatch(/\d/);
});
