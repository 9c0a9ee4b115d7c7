import { once } from "node:events";
import { createServer } from "node:http";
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
  const marks = () => makara.sql("select fault from link_marks order by 1").map(({ fault }) => fault);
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
    /Dosyasız Kapak bulunamadı · 09.03.2027.*Sayfa Kapak bir resim değil.*Kapalı Oyun çerçevede açılmıyor.*Yok Oyun bulunamadı.*Toplam 4 oyun/,
  );
  expect((await panel.get()).words).toMatch(/Kapak bulunamadı.*Resim bulunamadı · 09.03.2027/);
  for (const path of ["/games/edit/yok", `/campaigns/edit/${ad._id}`])
    expect((await panel.get(path)).words).toContain("09.03.2027 tarihli denetim: bu adres bulunamadı.");
  expect((await makara.call("GET", "/api/games")).body.data).toHaveLength(13);

  await makara.admin("PUT", "/api/games/sayfa", { coverUrl: `${host.url}/a.webp` });
  expect((await panel.get("/admin/games?only=broken")).words).toContain("Toplam 3 oyun");
  host.isMended = true;
  await check();
  expect(marks()).toEqual(["gone", "noPicture"]);
});

test("it marks nothing when everything fails, nor on a host that fails every one of many", async () => {
  const { add, check, marks } = await start();
  for (let count = 0; count < 10; count++)
    await add(`Oyun ${count}`, `/${count}?status=403`, `/${count}.webp?status=403`);
  expect(await check()).toContain("engelliyor olabilir; hiçbir şey işaretlenmedi");
  expect(marks()).toEqual([]);

  await add("Başka", "/?status=404", "/a.webp", await startHost());
  expect(await check()).toContain("üzerindeki hiçbir adres çalışmadı");
  expect(marks()).toEqual(["gone"]);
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

test("with PUBLIC_URL set, neither it nor a chat preview asks a loopback address", async () => {
  const { makara, host, add, check, marks } = await start({ PUBLIC_URL: "https://makara.example" });
  await add("Sayı", "/");
  await add("Ad", "/", "/a.webp", { url: host.url.replace("127.0.0.1", "localhost") });
  expect(await check()).toContain("özel bir ağda olduğu için sorulmadı");
  expect((await makara.call("GET", "/game/sayi/paylasim.jpg")).status).toBe(302);
  expect([host.asked, marks()]).toEqual([[], []]);
});
