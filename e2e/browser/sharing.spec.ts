import { newVisitor } from "../support/audience.js";
import { expect, expectAccessible, hydrated, PHONE, test } from "../support/browser.js";
import { controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { tableOf } from "../support/reports.js";

test.use({
  ...PHONE,
  permissions: ["clipboard-read", "clipboard-write"],
  settings: { STARTER_GAMES: "0", FAKE_NOW: "2026-03-09T12:00:00+03:00" },
});

/** What the operator types to name the provider's game. */
const GAME_CODE = "vs20yenioyun";

test("a new game goes from its form to its tagged link, and the visit to the report", async ({
  page,
  browser,
  makara,
}) => {
  const { button, link, field } = controlsOf(page);
  await visitDashboard(page, makara);
  await hydrated(page);
  await link("Oyun Ekle").tap();
  await field("Oyun Adı").fill("Yeni Oyun");
  await page.locator("[name=iframeUrl]").fill(GAME_CODE);
  await button("Oyunu Ekle").tap();
  await link("Aç ya da paylaş").tap();
  await button("Kopyala: Telegram").tap();
  await expect(page.getByText("Bağlantı kopyalandı.")).toBeVisible();
  await expectAccessible(page);

  const visitor = await newVisitor(browser, "Pixel 8");
  const counted = visitor.page.waitForResponse(/\/tally\?.*game=/);
  await visitor.open(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(visitor.page.locator("iframe")).toHaveAttribute("src", /vs20yenioyun/);
  await visitor.wait(1000);
  await counted;
  await visitor.leave();

  await link("Pencereyi kapat").tap();
  await link("Raporlar").tap();
  const namesIn = async (list) => (await tableOf(page, list)).map((row) => row.slice(0, 2));
  await expect.poll(() => namesIn("Kaynaklar")).toEqual([["Telegram", "1"]]);
  await link("Etiketler").tap();
  await expect.poll(() => namesIn("Etiketler")).toEqual([["yeni-oyun", "1"]]);
});

test("a row of the smallest phone leads to the share sheet, and to the page", async ({ page, makara }) => {
  const { button, link } = controlsOf(page);
  await page.setViewportSize({ width: 320, height: 568 });
  await page.addInitScript(() => (navigator.share = async (data) => void (window.shared = data)));
  await makara.addGame({ title: "Nar" });
  await makara.addGame({ title: "Ayva", publishAt: "2026-03-10T09:30:00+03:00" });
  await visitDashboard(page, makara);
  await hydrated(page);
  expect(await overflowing(page)).toEqual([]);
  await link("Paylaş: Nar").tap();
  await button("Paylaş: Instagram").tap();
  expect(await page.evaluate(() => window.shared)).toEqual({
    title: "Nar",
    url: `${makara.url}/game/nar?utm_source=instagram&utm_campaign=nar`,
  });
  expect(await overflowing(page)).toEqual([]);
  const opened = page.context().waitForEvent("page");
  await link("Sayfayı Aç").tap();
  await expect(await opened).toHaveTitle(/^Nar Demo Oyna/);
});

test("the feed is well-formed whatever is typed, and text stays text", async ({ page, makara }) => {
  const title = 'Kedi & <b>"Fare"</b> ]]> 🎰';
  const description = "<img src=x> 1 < 2 &amp; 3";
  await makara.addGame({ title, description });
  makara.sql("update games set description = description || char(11, 65535)");
  const read = await page.evaluate(
    (text) => {
      const parse = (source, type) => new DOMParser().parseFromString(source, type);
      const feed = parse(text, "application/xml");
      const textOf = (selector) => feed.querySelector(selector)?.textContent;
      return [
        textOf("parsererror"),
        textOf("item title"),
        parse(textOf("item description"), "text/html").body.textContent,
      ];
    },
    (await makara.call("GET", "/feed")).text,
  );
  expect(read).toEqual([undefined, title, description]);
});
