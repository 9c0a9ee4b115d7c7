import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, expect, hydrated, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { controlsOf, clearProvokedFaults, refuseWrites, visitDashboard } from "../support/panel.js";
import { pngFile } from "../support/stand-ins.js";

test.use({ ...DESKTOP, withAi: true, settings: { STARTER_GAMES: "0" } });

/** Holds the browser's posts, to be answered as a slow or failing network would. `next` gives each in turn. */
async function holdPosts(page) {
  const held = [];
  await page.route("**/*.data*", (route) =>
    route.request().method() === "POST" ? held.push(route) : route.continue(),
  );
  return async function next() {
    await expect.poll(() => held.length).toBe(1);
    return held.pop();
  };
}

test("each failure of the database has its alert, and loses nothing", async ({ page, makara, standIns }) => {
  const { button, field, toggle, alert } = controlsOf(page);
  const game = await makara.addGame(standIns.game("Oyun"));
  const ad = await makara.addAd(standIns.square("Afiş"));
  for (const change of ["insert on games", "update on games", "insert on ads", "update on ads"])
    refuseWrites(makara, change);
  async function open(path) {
    await visitDashboard(page, makara, path);
    await hydrated(page);
  }

  await open("");
  for (const [name, wasOn, message] of [
    ["Gizli: Oyun", false, "Oyun güncellenemedi"],
    ["Aktif: Afiş", true, "Reklam durumu değiştirilemedi"],
    ["Splash: Afiş", false, "Reklam splash durumu değiştirilemedi"],
  ]) {
    await toggle(name).click();
    await expect(alert).toHaveText(`${message}: Bir hata oluştu`);
    await expect(toggle(name)).toBeChecked({ checked: wasOn });
  }

  for (const [path, typed, submit, message] of [
    ["/games/new?pick=vs20olympgate", { Açıklama: "Not" }, "Oyunu Ekle", "Oyun eklenemedi"],
    [`/games/edit/${game._id}`, { Açıklama: "Not" }, "Oyunu Güncelle", "Oyun güncellenemedi"],
    [`/games/delete?id=${game._id}`, {}, "Sil", "Oyun silinemedi"],
    [
      "/campaigns/new",
      { "Reklam Adı": "Yeni", "Hedef URL": standIns.url },
      "Reklamı Ekle",
      "Reklam eklenemedi",
    ],
    [`/campaigns/edit/${ad._id}`, { "Reklam Adı": "Çay" }, "Reklamı Güncelle", "Reklam güncellenemedi"],
    [`/campaigns/delete/${ad._id}`, {}, "Sil", "Reklam silinemedi"],
  ]) {
    await open(path);
    for (const [label, value] of Object.entries(typed)) await field(label).fill(value);
    await button(submit).click();
    await expect(alert).toHaveText(`${message}: Bir hata oluştu`);
    await expect(alert).toBeInViewport();
    for (const [label, value] of Object.entries(typed)) await expect(field(label)).toHaveValue(value);
  }

  makara.sql("alter table games rename to games_away");
  await open("");
  await expect(alert).toHaveText("Hata: Oyunlar yüklenemedi");
  await expect(toggle("Aktif: Afiş")).toBeVisible();
  makara.sql("alter table ads rename to ads_away");
  await open("");
  await expect(alert).toHaveText(["Hata: Oyunlar yüklenemedi", "Hata: Reklamlar yüklenemedi"]);
  await clearProvokedFaults(makara);
});

test("the login is busy while it waits, and tells each failure", async ({ page }) => {
  const { button, alert } = controlsOf(page);
  await page.goto("/admin");
  await hydrated(page);
  await page.getByLabel("Kullanıcı Adı").fill(ADMIN.username);
  await page.getByLabel("Şifre").fill("yanlış-şifre");
  await button("Giriş Yap").click();
  await expect(alert).toHaveText("Kullanıcı adı ya da şifre hatalı");

  const nextPost = await holdPosts(page);
  await button("Giriş Yap").click();
  await expect(button("Giriş Yapılıyor...")).toBeDisabled();
  await (await nextPost()).abort();
  await expect(alert).toHaveText("Giriş başarısız: Sunucu yanıt vermedi");
});

test("a switch moves before the server answers, and back when it doesn't", async ({ page, makara }) => {
  const { toggle, alert } = controlsOf(page);
  await makara.addAd({});
  await visitDashboard(page, makara);
  await hydrated(page);
  const nextPost = await holdPosts(page);

  await toggle("Aktif: Kahve").click();
  await expect(toggle("Aktif: Kahve")).not.toBeChecked();
  await (await nextPost()).fulfill({ status: 502, body: "Bad Gateway" });
  await expect(alert).toHaveText("Reklam durumu değiştirilemedi: Bilinmeyen hata (502)");
  await expect(toggle("Aktif: Kahve")).toBeChecked();

  await page.unrouteAll();
  await toggle("Aktif: Kahve").click();
  await expect(page.getByText("Kapalı")).toBeVisible();
  await expect(alert).toHaveCount(0);
  makara.sql("delete from sessions");
  await toggle("Aktif: Kahve").click();
  await expect(page).toHaveURL(/\/admin\/login\?/);
});

test("each failure of an upload shows in the red box", async ({ page, makara }) => {
  const { button, field, alert } = controlsOf(page);
  await visitDashboard(page, makara, "/campaigns/new");
  await hydrated(page);
  await field("Reklam Adı").fill("Kahve");
  async function send(file) {
    await field("Resim Yükle").setInputFiles(file);
    await button("Reklamı Ekle").click();
  }

  await send({ ...(await pngFile()), buffer: Buffer.from("resim değil") });
  await expect(alert).toHaveText("Lütfen geçerli bir resim dosyası yükleyin (JPEG, PNG, GIF, WEBP)");
  await expect(field("Resim Yükle")).toBeFocused();

  // From here no post reaches the server, so the size is judged in the browser.
  const nextPost = await holdPosts(page);
  await send({ ...(await pngFile()), buffer: Buffer.alloc(5 * 1024 * 1024) });
  await expect(alert).toHaveText("Dosya boyutu 5MB'dan küçük olmalıdır");

  await send(await pngFile());
  await expect(button("Yükleniyor...")).toBeDisabled();
  await expect(field("Resim Yükle")).toBeDisabled();
  await (await nextPost()).fulfill({ status: 413, body: "Request Entity Too Large" });
  await expect(alert).toHaveText("Resim yüklenemedi (413)");
  await button("Reklamı Ekle").click();
  await (await nextPost()).fulfill({ contentType: "text/html", body: "<h1>Wi-Fi girişi</h1>" });
  await expect(alert).toHaveText("Sunucu geçerli bir resim URL'si döndürmedi");
  await button("Reklamı Ekle").click();
  await (await nextPost()).abort();
  await expect(alert).toHaveText("Sunucu yanıt vermedi");

  await page.unrouteAll();
  const uploads = join(makara.folder, "uploads");
  renameSync(uploads, `${uploads}-away`);
  writeFileSync(uploads, "");
  await button("Reklamı Ekle").click();
  await expect(alert).toHaveText("Resim yüklenirken bilinmeyen bir hata oluştu");
  await expect(field("Reklam Adı")).toHaveValue("Kahve");

  await button("Dosyayı kaldır").click();
  await field("Hedef URL").fill("https://example.com");
  await button("Reklamı Ekle").click();
  await expect(page.getByText("Resmi yok")).toBeVisible();
  await clearProvokedFaults(makara);
});

test("'AI ile Oluştur' needs a name, tells a failure, and keeps what is typed meanwhile", async ({
  page,
  makara,
  standIns,
}) => {
  const { button, field, alert } = controlsOf(page);
  await visitDashboard(page, makara, "/games/new");
  await hydrated(page);
  await button("AI ile Oluştur").click();
  await expect(alert).toHaveText("Açıklama oluşturmak için önce oyun adını girin.");

  standIns.ai.replies.push("broken");
  await field("Oyun Adı").fill("Wolf Gold");
  await button("AI ile Oluştur").click();
  await expect(alert).toHaveText("Açıklama oluşturulurken bir hata oluştu. API isteği başarısız oldu (500)");

  const nextPost = await holdPosts(page);
  await button("AI ile Oluştur").click();
  await expect(button("AI ile Oluştur")).toBeDisabled();
  await field("Iframe URL").fill("https://example.com/beklerken");
  await (await nextPost()).continue();
  await expect(field("Açıklama")).toHaveValue(/^Renkli makaraları/);
  await expect(field("Iframe URL")).toHaveValue("https://example.com/beklerken");
  await expect(field("Iframe URL")).toBeFocused();
});

test("the progress dialog outlasts a failed poll, and can be left, found again and stopped", async ({
  page,
  makara,
}) => {
  const { button, link, dialog } = controlsOf(page);
  const progress = dialog("Toplu Oyun Ekle");
  await visitDashboard(page, makara, "/games/bulk-add");
  await hydrated(page);
  await button("Başlat").click();
  await expect(progress).toContainText("Chronos - Sands of Eternity eklendi");

  await page.route("**/job.data*", (route) => route.abort());
  await expect(progress).toContainText("Sunucu yanıt vermedi");
  await expect(progress).toContainText("Chronos - Sands of Eternity eklendi");
  await page.unrouteAll();
  await expect(progress).not.toContainText("Sunucu yanıt vermedi");

  await link("Kapat").click();
  await page.getByRole("link", { name: "Toplu Oyun Ekle sürüyor" }).click();
  await button("Durdur").click();
  await expect(progress.getByRole("status")).toHaveText("İşlem durduruldu");
  await expect(page.getByText("Toplu Oyun Ekle sürüyor")).toHaveCount(0);
});
