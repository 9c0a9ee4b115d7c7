import { join } from "node:path";
import writeWorkbook from "write-excel-file/node";
import { expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { choose, controlsOf, overflowing } from "../support/panel.js";
import { gridTitles, searchBox } from "../support/portal.js";

const OLD_SITE = "https://www.eski-site.example";

/** As an export plugin for WordPress writes it. */
const postsOf = ({ url }) => [
  ["ID", "post_title", "Permalink", "embed", "thumb", "Kategori", "Takma Ad", "Makale"],
  [11, "Sweet Bonanza", `${OLD_SITE}/sweet-bonanza-demo-oyna/`],
  [12, "Gates of Olympus", `${OLD_SITE}/?p=12`, null, null, null, "dede"],
  [
    13,
    "Kaptan&#8217;ın Altını &amp; Gümüşü",
    `${OLD_SITE}/2024/05/kaptan%c4%b1n-alt%c4%b1n%c4%b1/`,
    `${url}/game`,
    `${url}/200x200.webp`,
    "Editörün Seçimi",
    null,
    "## Nasıl oynanır?\n\nÜç **çapa** bulun. <script>alert(1)</script>",
  ],
  [14, "Yıldız ⭐ 100₺", `${OLD_SITE}/yildiz.html`, `${url}/game`, `${url}/200x200.webp`, "Editörün Seçimi"],
];

test.use({ settings: { STARTER_GAMES: "0" }, viewport: { width: 320, height: 568 } });

test("a library comes in from a workbook of posts, is put in order, and its old addresses arrive", async ({
  page,
  makara,
  standIns,
}) => {
  const { button, link } = controlsOf(page);
  const heading = (name) => page.getByRole("heading", { name, exact: true });
  async function check() {
    await hydrated(page);
    await expectAccessible(page);
    expect(await overflowing(page)).toEqual([]);
  }

  const file = join(makara.folder, "yazılar.xlsx");
  await writeWorkbook(postsOf(standIns)).toFile(file);
  await signIn(page);
  await link("Oyunlar").click();
  await expect(page).toHaveURL("/admin/games");
  await choose(page, "İçe Aktar");
  await page.getByLabel("Dosya").setInputFiles(file);
  await button("Önizle").click();
  await expect(page.getByText("4 oyun eklenecek")).toBeVisible();
  await button("İçe Aktar").click();
  await expect(page.getByText("4 oyun eklendi")).toBeVisible();
  await check();

  await page.getByLabel("Eşleşen 4 oyunun tümünü seç").check();
  await check();
  await button("Favori Yap").click();
  await expect(page.getByRole("switch", { name: /^Favori/, checked: true })).toHaveCount(4);
  await link("Popüler").click();
  await button("En başa al: Yıldız ⭐ 100₺").click();
  await expect(page.locator("main li").first()).toContainText("Yıldız ⭐ 100₺");
  await check();
  await link("Kategoriler").click();
  await expect(link("Düzenle: Editörün Seçimi")).toBeVisible();
  await check();
  await link("Eski Adresler").click();
  await page.getByText("Yönlendirme Ekle").click();
  await page.getByLabel("Eski Adres", { exact: true }).fill(`${OLD_SITE}/category/secim/`);
  await page.getByLabel("Gideceği Sayfa").fill("editorun secimi");
  await button("Yönlendir").click();
  await expect(page.getByText("Toplam 9 adres")).toBeVisible();
  await check();

  for (const [old, path, title] of [
    ["/sweet-bonanza-demo-oyna/", "/game/sweet-bonanza", "Sweet Bonanza"],
    ["/?p=12&fbclid=a", "/game/gates-of-olympus?fbclid=a", "Gates of Olympus"],
    ["/yildiz.html", "/game/yildiz-100", "Yıldız ⭐ 100₺"],
    ["/2024/05/kaptanın-altını/", "/game/kaptan-in-altini-gumusu", "Kaptan’ın Altını & Gümüşü"],
  ]) {
    const answer = await page.goto(old);
    expect((await answer.request().redirectedFrom().response()).status()).toBe(301);
    await expect(page).toHaveURL(path);
    await expect(heading(title)).toBeVisible();
  }
  await check();
  await expect(heading("Nasıl oynanır?")).toBeVisible();
  await expect(page.getByText("Üç çapa bulun. <script>alert(1)</script>")).toBeVisible();

  await link("Editörün Seçimi").click();
  await expect(page).toHaveURL("/kategori/editorun-secimi");
  await expect.poll(() => gridTitles(page)).toEqual(["Kaptan’ın Altını & Gümüşü", "Yıldız ⭐ 100₺"]);
  await check();
  await page.goBack();
  await expect(heading("Nasıl oynanır?")).toBeVisible();
  await page.goto("/category/secim/");
  await expect(page).toHaveURL("/kategori/editorun-secimi");

  await link("Tüm Oyunlar").click();
  await expect(page).toHaveURL("/");
  await searchBox(page).fill("dede");
  await searchBox(page).press("Enter");
  await expect.poll(() => gridTitles(page)).toEqual(["Gates of Olympus"]);
});
