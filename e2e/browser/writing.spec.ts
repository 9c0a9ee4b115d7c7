import { markdownOf } from "../../app/features/articles/from-html";
import { renderArticle } from "../../app/features/articles/markdown";
import { DESKTOP, expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { madeUpHtml, wordsShown } from "../support/made-up-html.js";
import { controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

const photo = async () => ({
  name: "a.png",
  mimeType: "image/png",
  buffer: await picture(1600, 900, "RTP").png().toBuffer(),
});

async function openEditor(page, makara) {
  await visitDashboard(page, makara);
  await page.getByRole("link", { name: "Yazılar" }).click();
  await page.getByRole("link", { name: "Yazı Ekle" }).click();
  const controls = controlsOf(page);
  const text = controls.field("Yazı");
  const select = (words) =>
    text.evaluate(
      (box, words) =>
        box.setSelectionRange(box.value.indexOf(words), box.value.indexOf(words) + words.length),
      words,
    );
  async function upload(file) {
    const chooser = page.waitForEvent("filechooser");
    await controls.button("Resim").click();
    await (await chooser).setFiles(file);
  }
  return { ...controls, text, select, upload };
}

test("an operator writes a page with a picture on a phone, and a visitor reads it", async ({
  page,
  makara,
  standIns,
}) => {
  await makara.addAd(standIns.banner("Kahve"));
  const { button, field, toggle, region, text, select, upload } = await openEditor(page, makara);
  await hydrated(page);
  await field("Başlık").fill("RTP nedir?");
  await text.fill(
    `Kısaca\nUzun vadede dönen paydır.\nWild\nScatter\n\n${"Dolgu satırı.\n".repeat(150)}\nSon söz`,
  );
  expect((await text.boundingBox()).height).toBeGreaterThan(350);
  page.on("dialog", (dialog) => dialog.accept("/game/wolf-gold"));
  for (const [words, tool] of [
    ["saca", "Ara Başlık"],
    ["dönen ", "Kalın"],
    ["ld\nSca", "Liste"],
    ["paydır", "Bağlantı"],
  ]) {
    await select(words);
    await button(tool).tap();
  }
  const opening = "## Kısaca\nUzun vadede **dönen** [paydır](/game/wolf-gold).\n- Wild\n- Scatter\n\n";
  expect(await text.inputValue()).toContain(opening);

  await select("Son söz");
  await text.press("ArrowLeft");
  await upload({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("a") });
  await expect(text).toHaveAccessibleDescription(/geçerli bir resim dosyası/);
  await upload(await photo());
  await expect(text).toHaveValue(/\n\n!\[\]\(\/uploads\/[\w-]+\.webp\)\n\nSon söz$/);
  await expectAccessible(page);
  await button("Önizle").tap();
  await expect(region("Önizleme").getByRole("listitem")).toHaveText(["Wild", "Scatter"]);
  await expect(text).toBeHidden();
  await page.getByText("Arama Sonucundaki Görünümü").tap();
  await expect(page.getByRole("figure")).toContainText(
    "yazi › rtp-nedirRTP nedir? | MakaraUzun vadede dönen paydır.",
  );
  await expectAccessible(page);
  expect(await overflowing(page)).toEqual([]);
  await toggle("Alt bilgide: her sayfanın altında bağlantısı olsun").check();
  await button("Kaydet").tap();
  await expect(page.getByText("Yazı eklendi")).toBeVisible();
  expect(makara.sql("select article from pages")[0].article.match(/uploads/g)).toHaveLength(1);

  await page.goto("/yazilar");
  await hydrated(page);
  await expectAccessible(page);
  await page.getByRole("contentinfo").getByRole("link", { name: "RTP nedir?" }).tap();
  await expect(page.getByRole("heading")).toHaveText(["RTP nedir?", "Kısaca", "Bir Oyun Deneyin"]);
  await expect(page.getByAltText("Kahve")).toBeVisible();
  // The picture has its room before it has come.
  const shown = page.locator("article img");
  await expect(shown).toHaveJSProperty("naturalWidth", 0);
  const { width, height } = await shown.boundingBox();
  expect(width / height).toBeCloseTo(16 / 9);
  await shown.scrollIntoViewIfNeeded();
  await expect(shown).toHaveJSProperty("naturalWidth", 1200);
  expect((await shown.boundingBox()).height).toBeCloseTo(height, 0);
  await expectAccessible(page);
});

test("Enter continues a list, and the toolbar stays in view above a long text", async ({ page, makara }) => {
  const { button, text } = await openEditor(page, makara);
  await hydrated(page);
  await text.pressSequentially("1. Aç\nÇevir\n\nSon\n- a\n");
  await expect(text).toHaveValue("1. Aç\n2. Çevir\n\nSon\n- a\n- ");
  await text.press("Control+z");
  await expect(text).toHaveValue("1. Aç\n2. Çevir\n\nSon\n- a");

  // As an Android keyboard does: no key, and perhaps a word that is still being composed.
  await text.fill("- a");
  const enter = (isComposing) =>
    text.evaluate(
      (box, isComposing) =>
        box.dispatchEvent(
          new InputEvent("beforeinput", { inputType: "insertLineBreak", cancelable: true, isComposing }),
        ),
      isComposing,
    );
  await enter(true);
  await expect(text).toHaveValue("- a");
  await enter(false);
  await expect(text).toHaveValue("- a\n- ");

  await text.fill("Dolgu satırı.\n".repeat(60));
  await text.pressSequentially("- a\nb\nc\n");
  expect(await text.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(16);
  await text.press("Enter");
  const isOnTop = (element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + 1));
  };
  for (const height of [664, 330]) {
    await page.setViewportSize({ width: 390, height });
    await text.pressSequentially("Son\n");
    expect(await button("Kalın").evaluate(isOnTop)).toBe(true);
    await text.evaluate((box) => box.closest("dialog").scrollBy(0, box.getBoundingClientRect().top - 60));
    expect(await button("Kalın").evaluate(isOnTop)).toBe(true);
  }
  await expectAccessible(page);
});

test.describe("on a laptop", () => {
  test.use({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });

  test("what is copied from a web page keeps its structure, can be undone, and outlasts a cut line", async ({
    page,
    context,
    makara,
  }) => {
    const source = await context.newPage();
    await source.setContent(`<h2>Oranlar</h2><p>3. makarada <b>6*5</b> <a href="https://ornek.com/">kaynak</a></p>
      <ol><li>Aç<li>Çevir</ol><table><tr><th>Oyun<th>RTP<tr><td>Nar<td>96,5</table>`);
    for (const keys of ["Control+a", "Control+c"]) await source.keyboard.press(keys);

    const { region, alert, text, upload } = await openEditor(page, makara);
    await hydrated(page);
    await text.pressSequentially("Önce");
    await text.press("Control+v");
    const preview = region("Önizleme");
    await expect(preview.getByRole("heading")).toHaveText("Oranlar");
    await expect(preview.getByRole("paragraph")).toHaveText(["Önce", "3. makarada 6*5 kaynak"]);
    await expect(preview.getByRole("link")).toHaveAttribute("href", "https://ornek.com/");
    await expect(preview.getByRole("listitem")).toHaveText(["Aç", "Çevir"]);
    await expect(preview.getByRole("cell")).toHaveText(["Nar", "96,5"]);
    await text.press("Control+z");
    await expect(text).toHaveValue("Önce");

    await page.route(
      /\.data/,
      (route) => route.fulfill({ contentType: "text/html", body: "<h1>Wi-Fi girişi</h1>" }),
      { times: 1 },
    );
    await upload(await photo());
    await expect(alert).toHaveText("Sunucu geçerli bir resim URL'si döndürmedi");
    await context.setOffline(true);
    await upload(await photo());
    await expect(alert).toHaveText("Sunucu yanıt vermedi");
    await expect(text).toHaveValue("Önce");
  });

  test("an article has the words that Chromium shows of its source, pasted or imported", async ({
    page,
    context,
    makara,
  }) => {
    const sources = madeUpHtml(Number(process.env.RUNS ?? 80));
    const articles = sources.map(markdownOf);
    const blank = await context.newPage();
    const shown = await blank.evaluate(wordsShown, sources);
    const kept = await blank.evaluate(wordsShown, articles.map(renderArticle));
    for (const [at, html] of sources.entries())
      if (kept[at] !== shown[at]) expect(kept[at], html).toBe(shown[at]);
    await blank.close();

    const { text } = await openEditor(page, makara);
    await hydrated(page);
    const pasted = await text.evaluate(
      (box, sources) =>
        sources.map((html) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/html", `<p></p>${html}`);
          box.value = "";
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
          return box.value.trim();
        }),
      sources,
    );
    expect(pasted).toEqual(articles);

    for (const [type, source, article] of [
      ["text/html", '<span style="text-decoration:line-through">50</span><span>25</span>', "~~50~~25"],
      ["text/plain", "Yeni\u0010 oyun", "Yeni oyun"],
    ]) {
      await text.fill("");
      await page.evaluate(
        ([type, source]) =>
          navigator.clipboard.write([new ClipboardItem({ [type]: new Blob([source], { type }) })]),
        [type, source],
      );
      await text.press("Control+v");
      await expect(text).toHaveValue(article);
    }
  });
});

test("the buttons change no digit, and a slow upload takes neither the focus nor any text", async ({
  page,
  makara,
}) => {
  const { button, field, text, select, upload } = await openEditor(page, makara);
  await hydrated(page);
  await text.fill('1. Adım\nHarika!Oyna ve [git](/a) kelime\n[Son](/b "sponsored")');
  page.on("dialog", (dialog) =>
    dialog.accept({ "/a": "", "/b": "/c" }[dialog.defaultValue()] ?? "game/wolf-gold"),
  );
  for (const [words, tool] of [
    ["Adım", "Ara Başlık"],
    ["Oyna", "Bağlantı"],
    ["git", "Bağlantı"],
    ["Son", "Bağlantı"],
    ["lim", "Kalın"],
    ["lim", "Kalın"],
  ]) {
    await select(words);
    await button(tool).tap();
  }
  const opening = "## 1. Adım\nHarika! [Oyna](/game/wolf-gold) ve git kelime\n";
  await expect(text).toHaveValue(`${opening}[Son](/c "sponsored")`);

  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  await page.route("**/new.data", (route) => held.then(() => route.continue()));
  await select("ve git");
  await upload(await photo());
  await button("Önizle").tap();
  await field("Başlık").fill("Başlık");
  answer();
  await expect(text).toHaveValue(/ve git kelime\n\n!\[\]\(\/uploads\/.*\)\n\n\[Son\].*$/);
  await expect(field("Başlık")).toBeFocused();
  await expect(field("Başlık")).toHaveValue("Başlık");
});

test("a visitor finds a closed game's page, and no play is sent", async ({ page, makara }) => {
  await makara.admin("PUT", "/api/games/wolf-gold", { isClosed: true });
  const counts = [];
  page.on("request", (request) => request.url().includes("/tally?") && counts.push(request.url()));
  await page.goto("/game/wolf-gold");
  await expect(page.getByText("Geçici olarak kapalı")).toBeInViewport();
  await expect(page.getByRole("heading", { name: "Benzer Oyunlar" })).toBeInViewport();
  await expect.poll(() => counts.join()).toContain("visit=");
  expect(counts.join()).not.toContain("game=");
  await expectAccessible(page);
});

test("noindex shows in the search preview, and follows the visitor from page to page", async ({
  page,
  makara,
}) => {
  await visitDashboard(page, makara);
  await page.goto(`${makara.url}/admin/games/categories/edit/seker`);
  await hydrated(page);
  await page.getByText("Arama Sonucundaki Görünümü").click();
  await page.getByRole("switch", { name: "Arama motorlarına kapalı" }).check();
  await expect(page.getByRole("figure")).toContainText("Arama sonuçlarında çıkmaz");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Kategoriyi Güncelle" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const robots = page.locator("meta[name=robots]");
  await page.goto(makara.url);
  await hydrated(page);
  await page.locator('a[href="/kategori/seker"]').first().click();
  await expect(robots).toHaveAttribute("content", "noindex");
  await page.locator('a[href^="/game/"]').first().click();
  await expect(robots).toHaveCount(0);
  await page.goBack();
  await expect(robots).toHaveAttribute("content", "noindex");
});
