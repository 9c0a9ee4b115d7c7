import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

const WEBP = await picture(20, 20).webp().toBuffer();

/** Answers with the status and headers that its query names. */
async function startHost() {
  const host = { asked: [], mostAtOnce: 0, isMended: false };
  let open = 0;
  const server = createServer((req, res) => {
    const { pathname, searchParams } = new URL(req.url, "http://host");
    const { status = 200, ...headers } = host.isMended ? {} : Object.fromEntries(searchParams);
    host.asked.push(req.url);
    if (pathname === "/hang") return;
    host.mostAtOnce = Math.max(host.mostAtOnce, ++open);
    setTimeout(() => {
      open--;
      // No body ever ends, so the check must not wait for one.
      res
        .writeHead(Number(status), headers)
        .write(pathname.endsWith(".webp") ? WEBP : "<!doctype html><p>Oyun");
    }, 5);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}` });
}

async function start(env) {
  const makara = await startMakara({ now: "2027-03-09T12:00:00+03:00", env: { STARTER_GAMES: "0", ...env } });
  onTestFinished(() => makara.stop("SIGKILL"));
  const [panel, host] = [await openDashboard(makara), await startHost()];
  const add = (title, embed, cover = "/a.webp", { url } = host) =>
    makara.addGame({ title, iframeUrl: url + embed, coverUrl: url + cover });
  async function check() {
    await panel.post("/admin/games/check");
    let words;
    await expect
      .poll(async () => ({ words } = await panel.get("/admin/games/job")).words, { timeout: 30_000 })
      .toContain("İşlem tamamlandı");
    return words;
  }
  const marks = () =>
    makara.sql("select fault from link_marks where fault <> 'doubt' order by 1").map(({ fault }) => fault);
  return { makara, panel, host, add, check, marks };
}

test("it marks what is gone, is no picture or refuses a frame, hides nothing, and unmarks what works again", async () => {
  const { makara, panel, host, add, check, marks } = await start();
  for (let count = 0; count < 8; count++) await add(`İyi ${count}`, `/${count}?status=302&Location=/oyun`);
  await add("Yok", "/?status=404");
  await add("Kapalı", "/?X-Frame-Options=SAMEORIGIN");
  await add("Sayfa", "/", "/kapak.html?Content-Type=image/png");
  await add("Yorgun", "/?status=503");
  await makara.addGame({ title: "Dosyasız", iframeUrl: `${host.url}/` });
  const ad = await makara.addAd({ imageUrl: `${host.url}/reklam.webp?status=410` });
  await makara.addAd({ imageUrl: `${host.url}/kapali.webp`, isActive: false });

  expect(await check()).toMatch(/Yorgun: oyun şu an yanıt veremiyor \(503\).*Sağlam 8 Belirsiz 1 Bozuk 5/);
  expect(host.mostAtOnce).toBeLessThanOrEqual(4);
  expect(host.asked).not.toContain("/kapali.webp");
  expect((await panel.get("/admin/games?only=broken")).words).toMatch(
    /Dosyasız Kapak bulunamadı · 09.03.2027.*Sayfa Kapak bir resim değil.*Kapalı Oyun çerçevede açılmıyor.*Yok Oyun bulunamadı.*Yorgun Oyun denetlenemedi.*Toplam 5 oyun/,
  );
  expect((await panel.get()).words).toMatch(/Kapak bulunamadı.*Resim bulunamadı · 09.03.2027/);
  for (const path of ["/games/edit/yok", `/campaigns/edit/${ad._id}`])
    expect((await panel.get(path)).words).toContain("09.03.2027 tarihli denetim: bu adres bulunamadı.");
  expect((await makara.call("GET", "/api/games")).body.data).toHaveLength(13);

  await makara.admin("PUT", "/api/games/sayfa", { coverUrl: `${host.url}/a.webp` });
  expect((await panel.get("/admin/games?only=broken")).words).toContain("Toplam 4 oyun");
  host.isMended = true;
  await check();
  expect(marks()).toEqual(["gone", "noPicture"]);
});

test("it marks nothing when no host lets it in, but believes a host that says 404 many times", async () => {
  const { makara, panel, add, check, marks } = await start();
  for (let count = 0; count < 10; count++)
    await add(`Oyun ${count}`, `/${count}?status=403`, `/${count}.webp?status=406`);
  expect(await check()).toContain("engelliyor olabilir; hiçbir şey işaretlenmedi");
  expect(marks()).toEqual([]);
  expect((await panel.get("/admin/games?only=broken")).words).toMatch(/Oyun denetlenemedi.*Toplam 10 oyun/);

  const [games, covers] = [await startHost(), await startHost()];
  for (let count = 0; count < 25; count++)
    await makara.addGame({
      title: `Kapaksız ${count}`,
      iframeUrl: games.url,
      coverUrl: `${covers.url}/${count}.webp?status=404`,
    });
  expect(await check()).toContain("üzerindeki hiçbir adres çalışmadı");
  expect(marks()).toEqual(Array(25).fill("gone"));

  mkdirSync(join(makara.folder, "uploads/images"));
  writeFileSync(join(makara.folder, "uploads/images/kapaksiz-7.webp"), WEBP);
  await expect.poll(marks).toHaveLength(24);
});

test("its verdicts are a browser's, and a game that the provider doesn't redirect is gone", async () => {
  const { makara, host, add, check } = await start();
  const provider = "/gs2c/openGame.do?gameSymbol=";
  await add("Bilinmeyen", `${provider}vs0`);
  await add("Bilinen", `${provider}vs1&status=302&Location=/oyun`);
  // The header's bytes are UTF-8.
  await add(
    "Türkçe",
    `/?status=302&Location=${encodeURIComponent(Buffer.from("/şeker").toString("latin1"))}`,
  );
  await add("Kıskanç", "/", "/a.webp?Cross-Origin-Resource-Policy=same-origin");
  await add("Cömert", "/", "/a.webp?Cross-Origin-Resource-Policy=cross-origin");
  await makara.admin("POST", "/api/pages", {
    title: "Rehber",
    article: `![](${host.url}/a.webp?status=410)`,
    isHidden: false,
  });
  const words = await check();
  for (const line of [
    "Bilinmeyen: oyun bulunamadı",
    "Kıskanç: kapak başka sitelerde",
    "Rehber: yazıdaki resim bulunamadı",
    "Sağlam 3 Belirsiz 0 Bozuk 3",
  ])
    expect(words).toContain(line);
  expect(host.asked).toContain("/%C5%9Feker");
});

test("an https site can't show what is at an http:// address", async () => {
  const { makara, add, marks } = await start({ TRUST_PROXY: "1" });
  await add("Eski", "/");
  const headers = { Cookie: await makara.signIn(), "X-Forwarded-Proto": "https" };
  await makara.call("POST", "/admin/games/check", new FormData(), headers);
  await expect.poll(marks).toEqual(["insecure", "insecure"]);
});

test("a bot block marks nothing, and a whole host that refuses frames is marked", async () => {
  const { add, check, marks } = await start();
  await add("Engelli", "/?status=403");
  const covers = await startHost();
  expect(await check()).toContain("Engelli: oyun sunucunuza gösterilmedi (403)");
  expect(marks()).toEqual([]);

  const unframed = await start();
  for (let count = 0; count < 20; count++)
    await unframed.makara.addGame({
      title: `Oyun ${count}`,
      iframeUrl: `${unframed.host.url}/${count}?X-Frame-Options=DENY`,
      coverUrl: `${covers.url}/a.webp`,
    });
  expect(await unframed.check()).not.toContain("engelliyor");
  expect(unframed.marks()).toEqual(Array(20).fill("noFraming"));
});

test("stopped while an address hangs, it says that it was stopped", async () => {
  const { panel, host, add, marks } = await start();
  await add("Askıda", "/hang");
  await panel.post("/admin/games/check");
  await expect.poll(() => host.asked).toContain("/hang");
  await panel.post("/admin/games/job");
  await expect.poll(async () => (await panel.get("/admin/games/job")).words).toContain("İşlem durduruldu");
  expect(marks()).toEqual([]);
});

test("by default, neither it nor a chat preview asks a loopback address, and it says why", async () => {
  const { makara, host, add, check, marks } = await start({ ALLOW_PRIVATE_ADDRESSES: undefined });
  await add("Sayı", "/");
  await add("Ad", "/", "/a.webp", { url: host.url.replace("127.0.0.1", "localhost") });
  const words = await check();
  expect(words).toContain("özel bir ağda olduğu için sorulmadı");
  expect(words).toContain("Adresler denetlenmedi, çünkü özel bir ağa gidiyorlar");
  expect(words).not.toContain("internete çıkamıyor");
  expect((await makara.call("GET", "/game/sayi/paylasim.jpg")).status).toBe(302);
  expect([host.asked, marks()]).toEqual([[], []]);
});

test("an ad's address is asked for with its macros filled in, and a page that they name isn't called dead", async () => {
  const { makara, host, check } = await start();
  const paths = ["/a?r={random}&t=%%CACHEBUSTER%%", "/{bannerid}?status=404", "/b?status=404&t=[timestamp]"];
  for (const path of paths) await makara.addAd({ href: host.url + path, imageUrl: `${host.url}/a.webp` });
  await check();
  expect(host.asked.join()).toMatch(/\/a\?r=\d+&t=\d+/);
  expect(host.asked.join()).not.toMatch(/random|cachebuster|bannerid|timestamp/i);
  expect(makara.sql("select address from link_marks where fault <> 'doubt'")).toEqual([
    { address: host.url + paths[2] },
  ]);
});
