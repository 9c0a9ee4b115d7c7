import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, hydrated, test } from "../support/browser.js";
import { controlsOf, visitDashboard } from "../support/panel.js";

const UPLOAD = "/admin/settings/backup/upload";

test.use({ settings: { STARTER_GAMES: "0" } });

test("a backup that a proxy won't take is sent to the bucket, and behind Cloudflare that is said first", async ({
  page,
  makara,
}) => {
  const { button, field } = controlsOf(page);
  const dialog = page.getByRole("dialog");
  const file = join(makara.folder, "yedek.tar.gz");
  writeFileSync(file, "");
  truncateSync(file, 101_000_000);
  async function choose() {
    await page.goto(UPLOAD);
    await hydrated(page);
    await field("Yedek Dosyası").setInputFiles(file);
  }
  /** In the page, because a route would carry the whole file to the test. Without a status, the line is cut. */
  async function sendAndGet(status) {
    await page.evaluate((status) => {
      window.fetch = async () =>
        status ? new Response("<html>Too Large</html>", { status }) : Promise.reject(new TypeError("cut"));
    }, status);
    await button("Yükle").click();
  }

  await visitDashboard(page, makara);
  await choose();
  await expect(dialog).not.toContainText("100 MB");
  await sendAndGet(413);
  await expect(dialog.getByRole("alert")).toContainText(/yükleme sınırından.*depodan/);

  const headers = { "CF-Ray": "8f1c2a3b4c5d6e7f-IST" };
  // What a browser without JavaScript gets.
  expect(await (await page.request.get(UPLOAD, { headers })).text()).toMatch(/Cloudflare.*100 MB.*depodan/);
  await page.setExtraHTTPHeaders(headers);
  await choose();
  await expect(dialog.getByRole("status")).toContainText(/Bu dosya 100 MB’tan büyük.*depodan/);
  await sendAndGet(undefined);
  await expect(dialog.getByRole("alert")).toContainText(/Bağlantı kesildi.*Cloudflare.*depodan/);
  await sendAndGet(413);
  await expect(dialog.getByRole("alert")).toContainText(/Dosya çok büyük.*Cloudflare.*depodan/);
});
