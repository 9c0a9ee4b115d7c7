// What a phone shows before any scrolling.
import { expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import {
  addAccount,
  choose,
  controlsOf,
  menuEntry,
  overflowing,
  visitDashboard,
  WRITER,
} from "../support/panel.js";

const barOf = (page) => page.getByRole("navigation", { name: "Bölümler", exact: true });

async function expectAboveBar(page, locator) {
  const { y, height } = await locator.boundingBox();
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y + height).toBeLessThanOrEqual((await barOf(page).boundingBox()).y);
}

for (const javaScriptEnabled of [true, false])
  test.describe(`${javaScriptEnabled ? "with" : "without"} scripts`, () => {
    test.use({ javaScriptEnabled });

    test("the figures, 'Dikkat' and four games need no scrolling, and the bar covers nothing", async ({
      page,
      makara,
    }) => {
      const { link, region, toggle } = controlsOf(page);
      const bar = barOf(page);
      const checkLook = async () => javaScriptEnabled && (await hydrated(page), expectAccessible(page));
      makara.sql("update games set broken_reports = 3 where seq > 20");
      await visitDashboard(page, makara);
      await expect(bar.getByRole("link")).toHaveText([
        "Dashboard",
        "Oyunlar",
        "Yazılar",
        "Kampanyalar",
        "Raporlar",
      ]);
      for (const entry of await bar.getByRole("link").all()) await expect(entry).toBeInViewport({ ratio: 1 });
      await expect(region("Dikkat").getByRole("listitem")).toHaveCount(4);
      await expect(page.getByText("Açılış Listesi")).toBeVisible();
      for (const name of ["Bugünkü Ziyaretçi", "Dünkü Ziyaretçi", "Bu Ayın Kazancı"])
        await expectAboveBar(page, link(name).locator("../.."));
      await expectAboveBar(page, region("Dikkat").getByRole("listitem").first());
      await checkLook();

      await link("Oyunlar").tap();
      await expect(link("Oyunlar")).toHaveAttribute("aria-current", "page");
      await expectAboveBar(page, link("Oyun Ekle"));
      await expectAboveBar(page, page.locator("tbody tr").nth(3));
      await expect(link("Toplu Oyun Ekle")).toBeHidden();
      await expectAboveBar(page, await menuEntry(page, "CSV İndir"));
      await checkLook();
      // A tap beside a menu closes it, and does nothing else.
      const { x, y } = await toggle("Favori: Gates of Olympus").boundingBox();
      await page.touchscreen.tap(x + 5, y + 5);
      await expect(link("CSV İndir")).toBeHidden();
      await expect(toggle("Favori: Gates of Olympus")).toBeChecked();

      await page.getByLabel("Seç: Gates of Olympus", { exact: true }).check();
      await expectAboveBar(page, page.getByRole("form", { name: "Seçilen oyunlar" }));
      await controlsOf(page).button("Favoriden Çıkar").tap();
      await expectAboveBar(page, page.getByRole("status"));

      await page.setViewportSize({ width: 320, height: 568 });
      expect(await overflowing(page)).toEqual([]);
      await choose(page, "Geçmiş");
      await expect(page.getByRole("heading", { name: "Geçmiş" })).toBeVisible();
      await expect(bar.locator("summary")).toHaveAttribute("aria-current");
      await expect(bar.locator("summary")).toBeInViewport({ ratio: 0.99 });
      await expect(link("Çöp Kutusu")).toBeHidden();
    });
  });

test("a writer's bar has a writer's screens, and their dashboard no money", async ({ page, makara }) => {
  await addAccount(makara, WRITER, "writer");
  await signIn(page, WRITER);
  await expect(page.getByText(/Kazancı|Bugünkü Ziyaretçi/)).toHaveCount(0);
  await barOf(page).getByText("Menü").tap();
  await expect(barOf(page).getByRole("link")).toHaveText([
    "Dashboard",
    "Oyunlar",
    "Yazılar",
    "Geçmiş",
    "Çöp Kutusu",
    "Hesabım",
    "Yardım",
    "Siteyi Aç",
  ]);
  await expectAccessible(page);
});

test("a notice goes when a later action is refused, on a form or in a list", async ({ page, makara }) => {
  const { button, link, toggle, alert } = controlsOf(page);
  const notice = page.getByRole("status");
  await visitDashboard(page, makara);
  await page.goto("/admin/games/addresses");
  await hydrated(page);
  async function redirect(target) {
    await page.getByLabel("Eski Adres", { exact: true }).fill("/eski");
    await page.getByLabel("Gideceği Sayfa").fill(target);
    await button("Yönlendir").click();
  }
  await redirect("Wolf Gold");
  await expect(notice).toHaveText("Yönlendirme eklendi");
  await redirect("Olmayan Oyun");
  await expect(alert).toBeVisible();
  expect(await page.getByText("Yönlendirme eklendi").count()).toBe(0);

  await link("Liste").click();
  await link("Sil: Wolf Gold").click();
  await page.getByRole("dialog").getByRole("button", { name: "Sil" }).click();
  await expect(notice).toContainText("Geri Al");
  await makara.admin("DELETE", "/api/games/sugar-rush");
  await toggle("Gizli: Sugar Rush").click();
  await expect(alert).toBeVisible();
  await expect(notice).toHaveCount(0);
});
