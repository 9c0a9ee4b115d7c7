import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runMakara, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { checkMoved } from "../wordpress/moved.js";
import { startOldSite } from "../wordpress/old-site.js";

const TABLES = [
  "games",
  "game_articles",
  "game_categories",
  "categories",
  "pages",
  "old_addresses",
  "old_pictures",
  "old_picture_pages",
  "old_posts",
];

async function start(env) {
  const [makara, old] = [await startMakara({ env }), await startOldSite()];
  onTestFinished(() => Promise.all([makara.stop("SIGKILL"), old.stop()]));
  const panel = await openDashboard(makara);
  const upload = (text = old.xml) => panel.post("/games/import", { file: new File([text], "site.xml") });
  async function jobEnded() {
    await expect
      .poll(async () => (await panel.get("/job")).words, { timeout: 30_000 })
      .toMatch(/İşlem (tamamlandı|durduruldu)/);
    return (await panel.get("/job")).words;
  }
  function command(...flags) {
    writeFileSync(join(makara.folder, "site.xml"), old.xml);
    return runMakara(["import", "site.xml", ...flags], { folder: makara.folder, env });
  }
  const everything = () => TABLES.map((table) => makara.sql(`select * from ${table}`));
  return { makara, old, panel, upload, jobEnded, command, everything };
}

test("one file and one button move a site in, and the same file again changes nothing", async () => {
  const { makara, old, panel, upload, jobEnded, command, everything } = await start();
  const [before, { location }] = [everything(), await upload()];
  expect((await panel.get(location)).words).toMatch(
    /5 oyun eklenecek 1 kayıtlı oyun güncellenecek 5 yazı eklenecek \d+ eski adres yönlendirilecek 6 resim/,
  );
  expect((await panel.get(`${location}&show=skip-1`)).words).toMatch(
    /Sitenizde "İletişim" sayfası zaten var.*Silinen Oyun WordPress'in çöp/,
  );
  expect(everything()).toEqual(before);

  expect((await panel.follow(await panel.post(location))).words).toContain(
    "5 oyun eklendi, 1 oyun güncellendi, 5 yazı aktarıldı, 2 kayıt atlandı",
  );
  expect(await jobEnded()).toContain("Eski siteyi artık kapatabilirsiniz");
  // The cover that two games have is fetched once.
  expect(old.asked).toHaveLength(5);
  old.stop();

  const stored = async (path) => (await makara.admin("GET", `/api/${path}`)).body.data;
  expect(await stored("games/sweet-bonanza")).toMatchObject({
    title: "Sweet Bonanza",
    isFavorite: true,
    iframeUrl: expect.stringContaining("jurisdiction=99"),
    seoTitle: "Sweet Bonanza Demo Oyna - Slot Durağı",
    seoDescription: "Tatlı bir oyun, %96 RTP ile.",
    categories: ["dusen-semboller", "meyve", "seker", "yeni-cikanlar"],
  });
  expect(await stored("games/joker-s-jewels")).toMatchObject({
    iframeUrl: expect.stringContaining("gameSymbol=vs5joker&"),
    seoTitle: "Jokers Jewels – Ücretsiz Demo - Slot Durağı",
  });
  expect(await stored("pages/rtp-nedir")).toMatchObject({
    createdAt: "2024-03-01T07:00:00.000Z",
    seoDescription: "Kısaca RTP.",
  });
  expect(makara.sql("select name from categories where place >= 19")).toEqual([{ name: "Yeni Çıkanlar" }]);

  const after = everything();
  const again = await upload();
  expect((await panel.get(again.location)).words).toContain("Eklenecek ya da güncellenecek bir şey yok");
  expect((await panel.follow(await panel.post(again.location))).words).toContain(
    "Eski siteyi artık kapatabilirsiniz",
  );
  expect((await command("--update")).stdout).toBe(
    "Added 0, updated 0, skipped 8; 0 bad.\nImported 0 pages.\n",
  );
  expect(everything()).toEqual(after);
  await expect.poll(() => readdirSync(join(makara.folder, "db/imports"))).toEqual([]);
  await checkMoved(makara, old.expected);
});

test("a wrong guess is changed in the preview, and the next import remembers it", async () => {
  const { makara, panel, upload, jobEnded, command } = await start();
  const { location } = await upload();
  const turned = await panel.post(location, { "post.3": "page", "was.3": "game", show: "page-1" });
  expect((await panel.get(turned.location)).words).toMatch(
    /5 yazı eklenecek.*Tatlı Bonanza: Eski İnceleme .* Siz seçtiniz/,
  );
  await panel.post(location, { "post.13": "page", "post.6": "skip", "post.1": "game", "post.10": "game" });
  await jobEnded();
  const ids = (table) => makara.sql(`select id from ${table}`).map(({ id }) => id);
  expect(ids("pages")).toEqual(
    expect.arrayContaining(["tatli-bonanza-eski-inceleme", "iletisim", "rtp-nedir"]),
  );
  expect(ids("games").filter((id) => /kaptan|silinen|rtp/.test(id))).toEqual([]);
  expect((await command()).stdout).toContain("Added 0, updated 0, skipped 13; 0 bad.\nImported 0 pages.");
});

test("copying can be stopped and run again, names what it can't fetch, and leaves a working cover until then", async () => {
  const { makara, old, panel, upload, jobEnded, command } = await start();
  const coverOf = async () => (await makara.admin("GET", "/api/games/sweet-bonanza")).body.data.coverUrl;
  const providers = await coverOf();
  old.answers["/"] = () => {};
  await panel.post((await upload()).location);
  await expect.poll(() => old.asked).toHaveLength(1);
  await panel.post("/job");
  expect(await jobEnded()).toContain("6 resim kopyalanmadı");

  delete old.answers["/"];
  old.answers["seker-kapak"] = (res) => res.writeHead(404).end();
  old.answers["ekran-1"] = (res) => res.end("<html>");
  old.answers["ekran-2"] = (res) => res.end(Buffer.alloc(6_000_000));
  await panel.post("/games/pictures");
  await jobEnded();
  expect((await panel.get()).words).toContain("Resimleri Kopyala (4)");
  const { words } = await panel.get("/games/pictures");
  for (const cause of [
    "seker-kapak.png: eski sitede bulunamadı",
    "ekran-1.png: JPEG, PNG, GIF, WEBP ya da AVIF değil",
    "ekran-2.png: Dosya boyutu 5MB",
  ])
    expect(words).toContain(cause);
  expect(await coverOf()).toBe(providers);

  // What the operator has put there meanwhile stays.
  await makara.admin("PUT", "/api/games/nar-bahcesi", { coverUrl: "/images/kendi.webp" });
  for (const name of ["seker-kapak", "ekran-1"]) old.answers[name] = undefined;
  const { stdout, stderr } = await command();
  expect(stdout).toContain("Copied 2 pictures; 1 are still on the old site.");
  expect(stderr).toMatch(/Sweet Bonanza: can't copy .*ekran-2.png/);
  expect(
    makara.sql("select cover_url from games where id in ('sweet-bonanza', 'nar-bahcesi') order by id"),
  ).toEqual([{ cover_url: "/images/kendi.webp" }, { cover_url: expect.stringMatching(/^\/uploads\//) }]);

  old.answers["ekran-2"] = (res) => res.writeHead(404).end();
  await panel.post("/games/pictures");
  expect(await jobEnded()).toMatch(
    /^(?!.*kapatabilirsiniz\.).*1 resim kopyalanmadı.*Alan adı artık bu sunucuyu/s,
  );
  expect((await panel.get()).words).toContain("1 resim hâlâ eski siteden kopyalanmayı bekliyor");
  await makara.admin("PUT", "/api/games/sweet-bonanza", { article: "Resimsiz" });
  expect((await panel.get()).words).not.toContain("kopyalanmayı bekliyor");

  // A copied picture's address, in any size, and its attachment's page lead to the copy.
  const [{ address, copy }] = makara.sql(
    "select address, copy from old_pictures where address like '%ekran-1.png'",
  );
  const [, link, id] = new RegExp(
    `<link>([^<]*)</link>(?:(?!<item>).)*?<wp:post_id>(\\d+)(?:(?!<item>).)*?attachment_url><!\\[CDATA\\[${address}`,
    "s",
  ).exec(old.xml.slice(old.xml.indexOf("<item>")));
  for (const path of [
    address,
    address.replace(".png", "-300x200.png"),
    link,
    `/?attachment_id=${id}`,
    `/?p=${id}`,
  ]) {
    const { status, headers } = await makara.call("GET", path.replace(old.url, ""));
    expect([path, status, headers.get("Location")]).toEqual([path, 301, copy]);
  }
  expect((await makara.call("GET", address.replace(old.url, "").replace("-1", "-2"))).status).toBe(404);
});

test("by default no private address is asked for a picture, and the old site must stay up", async () => {
  const { old, panel, upload, jobEnded, command } = await start({ ALLOW_PRIVATE_ADDRESSES: undefined });
  await panel.post((await upload()).location);
  const words = await jobEnded();
  expect(words).toMatch(/6 resim kopyalanmadı.*6 resmin adresi özel bir ağda/);
  expect(words).not.toContain("Eski siteyi artık kapatabilirsiniz");
  expect((await command()).stderr).toContain("özel bir ağdaki adrese istek gönderilmez");
  expect(old.asked).toEqual([]);
});

test("a cut, foreign or oversized file is refused by its cause, and changes nothing", async () => {
  const { makara, old, upload, everything } = await start();
  const before = everything();
  for (const [text, cause] of [
    [old.xml.slice(0, -2000), "Dosyanın sonu eksik"],
    [
      `${old.xml.slice(0, old.xml.lastIndexOf("<item>"))}<b>Fatal error</b>: Allowed memory size`,
      "Dosyanın sonu eksik",
    ],
    [
      '<?xml version="1.0"?><rss><channel><item><title>Akış</title></item></channel></rss>',
      "WordPress'in dışa aktarma dosyası değil",
    ],
    [old.xml.padEnd(62 * 1024 * 1024), "60 MB'tan büyük olamaz"],
  ])
    expect((await upload(text)).words).toContain(cause);
  expect(everything()).toEqual(before);
  expect(readdirSync(join(makara.folder, "db/imports"))).toEqual([]);
});
