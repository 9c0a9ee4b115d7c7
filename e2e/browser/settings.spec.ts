import { expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { choose, controlsOf, visitDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

const logoFile = async () => ({
  name: "logo.png",
  mimeType: "image/png",
  buffer: await picture(900, 240, "Şans").png().toBuffer(),
});

const save = (page) => page.getByRole("button", { name: "Kaydet" }).click();

test.beforeEach(async ({ page }) => {
  await signIn(page);
  await choose(page, "Ayarlar");
  await expect(page.getByRole("heading", { name: "Ayarlar" })).toBeVisible();
  await hydrated(page);
});

test("the settings are saved, and a refusal keeps what was typed", async ({ page, makara }) => {
  const name = page.getByLabel("Site Adı");
  const file = page.getByLabel("Logo Dosyası");
  const logo = page.getByRole("img", { name: "Sitenin logosu" });
  async function expectAsTyped() {
    await expect(page.getByLabel("İletişim Bilgisi")).toHaveValue("<b>Yazın</b>\nikinci satır");
    await expect(page.getByRole("switch", { name: /Ana sayfada/ })).not.toBeChecked();
    await expect(page.getByRole("switch", { name: /Oyun sayfasında/ })).toBeChecked();
    await expect(page.getByRole("radio", { name: /Siteyi Göster/ })).toBeChecked();
  }

  await expect(name).toHaveValue("Makara");
  await expect(page.getByRole("radio", { name: /Telefona Yönlendir/ })).toBeChecked();
  await expect(page.getByText("Chrome sitenin reklamlarını engelleyebilir")).toBeVisible();
  await name.fill(" ");
  await page.getByLabel("İletişim Bilgisi").fill("<b>Yazın</b>\nikinci satır");
  await page.getByRole("switch", { name: /Ana sayfada/ }).uncheck();
  await page.getByRole("radio", { name: /Siteyi Göster/ }).check();
  await file.setInputFiles({ name: "logo.png", mimeType: "image/png", buffer: Buffer.from("metin") });
  await save(page);
  await expect(file).toHaveAccessibleDescription(/geçerli bir resim dosyası/);
  await expect(page.getByRole("alert")).toBeInViewport();
  await expectAsTyped();
  await expectAccessible(page);

  await file.setInputFiles(await logoFile());
  await save(page);
  await expect(name).toHaveAccessibleDescription(/Site Adı gerekli/);
  await expect(page.getByLabel("Logo URL")).toHaveValue(/^\/uploads\//);
  await expectAsTyped();
  expect(makara.sql("select * from site_settings where name = 'contactText'")).toEqual([]);

  await name.fill("Şans Çarkı");
  const [group, instagram] = [page.getByText("Sosyal Medya"), page.getByLabel("Instagram")];
  await group.click();
  await instagram.fill("iki sözcük");
  // Each refusal unfolds the group again.
  for (let round = 0; round < 2; round++) {
    await group.click();
    await expect(instagram).toBeHidden();
    await save(page);
    await expect(instagram).toBeFocused();
  }

  await instagram.fill("@makara");
  await save(page);
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();
  await page.reload();
  await expect(name).toHaveValue("Şans Çarkı");
  await expectAsTyped();
  await expect(logo).toHaveJSProperty("naturalWidth", 480);
  await expectAccessible(page);

  await page.getByLabel("Logoyu kaldır").check();
  await save(page);
  await expect(logo).toBeHidden();
  await expect(page.getByLabel("Logo URL")).toHaveValue("");
});

test("a new password signs out everyone but this browser", async ({ page, makara }) => {
  const otherSession = { Cookie: await makara.signIn() };
  await makara.getToken();
  await choose(page, "Hesabım");
  const NEW = "yepyeni-bir-şifre";
  async function change(current, repeated) {
    await page.getByLabel("Mevcut Şifre").fill(current);
    await page.getByLabel("Yeni Şifre", { exact: true }).fill(NEW);
    await page.getByLabel("Yeni Şifre (Tekrar)").fill(repeated);
    await page.getByRole("button", { name: "Şifreyi Değiştir" }).click();
  }

  await change(ADMIN.password, "başka");
  await expect(page.getByLabel("Yeni Şifre (Tekrar)")).toHaveAccessibleDescription(/aynı değil/);
  await expect(page.getByRole("alert")).toBeInViewport();
  expect(await page.content()).not.toMatch(new RegExp(`${NEW}|${ADMIN.password}`));
  await expectAccessible(page);
  await change("yanlış", NEW);
  await expect(page.getByRole("alert")).toContainText("Mevcut Şifre hatalı");

  await change(ADMIN.password, NEW);
  await expect(page.getByText("Şifre değiştirildi")).toBeVisible();
  await expect(page.getByLabel("Mevcut Şifre")).toHaveValue("");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Hesabım" })).toBeVisible();
  expect((await makara.call("GET", "/admin/settings", undefined, otherSession)).status).toBe(303);
  expect((await makara.admin("GET", "/api/stats")).status).toBe(401);
  expect((await makara.call("POST", "/api/auth/login", ADMIN)).status).toBe(401);
  expect((await makara.call("POST", "/api/auth/login", { ...ADMIN, password: NEW })).status).toBe(200);
});

test("each setting reaches visitors on their next page", async ({ page, context, makara, standIns }) => {
  await makara.addAd(standIns.square("Kahve", { isSplash: true }));
  const game = await makara.addGame(standIns.game("Deneme"));
  const visitor = await context.newPage();
  const splash = visitor.getByRole("dialog", { name: "Reklam" });
  const gate = visitor.getByText("Bu site mobil cihazlar için optimize edilmiştir.");
  // The home splash waits ten seconds, so it is looked for in what the page was sent.
  const homeHasSplash = async () => (await makara.call("GET", "/")).text.includes("750x420.webp");

  expect(await homeHasSplash()).toBe(true);
  await visitor.goto(`/game/${game._id}`);
  await expect(splash).toBeVisible();
  await visitor.setViewportSize({ width: 1000, height: 800 });
  await visitor.goto("/iletisim");
  await expect(gate).toBeVisible();

  await page.getByLabel("Site Adı").fill("Şans Çarkı");
  await page.getByLabel("İletişim Bilgisi").fill("<b>Bize yazın</b>");
  await page.getByLabel("Logo URL").fill(`${standIns.url}/480x128.webp`);
  for (const toggle of await page.getByRole("switch").all()) await toggle.uncheck();
  await page.getByRole("radio", { name: /Siteyi Göster/ }).check();
  await save(page);
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();

  expect(await homeHasSplash()).toBe(false);
  await visitor.reload();
  await expect(visitor).toHaveTitle(/Şans Çarkı/);
  await expect(visitor.getByText("<b>Bize yazın</b>")).toBeVisible();
  await expect(visitor.getByRole("img", { name: "Şans Çarkı" })).toHaveJSProperty("naturalWidth", 480);
  await expect(gate).toBeHidden();
  await visitor.goto(`/game/${game._id}`);
  await hydrated(visitor);
  await visitor.frameLocator("iframe").getByRole("button", { name: "Çevir" }).click();
  await expect(splash).toBeHidden();
});

test("what is typed before the scripts arrive stays", async ({ page }) => {
  const contact = page.getByLabel("İletişim Bilgisi");
  await contact.fill("Eski");
  await save(page);
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();

  let letScriptsIn;
  const typed = new Promise((resolve) => (letScriptsIn = resolve));
  await page.route("**/*.js", (route) => typed.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await contact.fill("Yeni");
  letScriptsIn();
  await hydrated(page);
  await save(page);
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();
  await expect(contact).toHaveValue("Yeni");
});

test("a removal that isn't saved comes back as its tick, and a lost key is asked for only once", async ({
  page,
  makara,
}) => {
  const { button, link, alert } = controlsOf(page);
  await visitDashboard(page, makara);
  await hydrated(page);
  await choose(page, "Ayarlar");
  await page.getByLabel("Logo Dosyası").setInputFiles(await logoFile());
  await button("Kaydet").click();
  await page.getByLabel("Logoyu kaldır").check();
  await link("Yapay Zekâ").click();
  await page.getByLabel("API Anahtarı").fill("sk-stored");
  await button("Kaydet").click();
  await expect(page.getByText("Bir anahtar kayıtlı")).toBeVisible();
  await page.getByLabel("API Anahtarı").fill("s");
  await link("Site").click();
  await expect(page.getByLabel("Logoyu kaldır")).toBeChecked();

  await link("Yapay Zekâ").click();
  await button("Kaydet").click();
  await expect(alert).toContainText("Yeniden yazın");
  await button("Kaydet").click();
  await expect(page.getByText("Yapay zekâ ayarları kaydedildi")).toBeVisible();
});
