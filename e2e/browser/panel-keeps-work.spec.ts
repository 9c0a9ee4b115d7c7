import { expect, hydrated, sendLogin, signIn, test } from "../support/browser.js";
import { addAccount, choose, controlsOf, EDITOR, overflowing, visitDashboard } from "../support/panel.js";
import { holdBack } from "../support/portal.js";
import { AI_TEXT, pngFile } from "../support/stand-ins.js";

test.use({ withAi: true, viewport: { width: 390, height: 664 } });

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });
    test.beforeEach(async ({ page, makara }) => {
      await makara.addAd({});
      await visitDashboard(page, makara);
      if (javaScriptEnabled) await hydrated(page);
    });

    test("the picker, Back and the AI leave a game's form as it was typed", async ({ page, makara }) => {
      const { button, link, field, dialog } = controlsOf(page);
      async function openPicker() {
        await button("Oyun Seç").click();
        await expect(dialog("Oyun Seç")).toBeVisible();
      }
      await link("Oyun Ekle").click();
      await field("Oyun Adı").fill("Taslak");
      await field("Açıklama").fill("Kendi metnim");
      await field("Kapak Yükle").setInputFiles(await pngFile());
      await openPicker();
      await page.goBack();
      await expect(field("Oyun Adı")).toHaveValue("Taslak");
      await expect(field("Açıklama")).toHaveValue("Kendi metnim");

      await openPicker();
      await link("Sonraki sayfa").last().click();
      await expect(dialog("Oyun Seç")).toContainText("Sayfa 2 / 112");
      await dialog("Oyun Seç").getByRole("listitem").first().getByRole("link").click();
      await expect(field("Iframe URL")).toHaveValue(/gameSymbol/);
      await field("Oyun Adı").fill("Kendi adım");
      await openPicker();
      await page.goBack();
      await expect(field("Oyun Adı")).toHaveValue("Kendi adım");

      for (let times = 0; times < 2; times++) {
        await Promise.all([
          page.waitForResponse((response) => response.request().method() === "POST"),
          button("AI ile Oluştur").click(),
        ]);
        await expect(field("Açıklama")).toHaveValue(AI_TEXT);
      }
      await field("Açıklama").fill("Düzeltilmiş metin");
      await button("AI ile Oluştur").click();
      await expect(field("Açıklama")).toHaveValue(AI_TEXT);
      await button("Geri Al").click();
      await expect(field("Açıklama")).toHaveValue("Düzeltilmiş metin");
      await button("Geri Al").click();
      await expect(field("Açıklama")).toHaveValue("Kendi metnim");
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      expect((await makara.call("GET", "/api/games")).body.data[0]).toMatchObject({
        title: "Kendi adım",
        description: "Kendi metnim",
        coverUrl: expect.stringContaining("/uploads/"),
      });
    });

    test("after a save, Back opens neither picker nor form, and the saved ad is in view", async ({
      page,
    }) => {
      const { button, link, field, region } = controlsOf(page);
      await link("Oyun Ekle").click();
      await button("Oyun Seç").click();
      await link("3 Buzzing Wilds").click();
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      for (let steps = 0; steps < 2; steps++) {
        await page.goBack();
        await expect(page).toHaveURL(/dashboard(#games)?$/);
        await expect(page.getByRole("dialog")).toHaveCount(0);
      }

      await link("Düzenle: Kahve").click();
      await page.getByText("Tarihler, Ağırlık ve Sınır").click();
      await field("Ağırlık").fill("3");
      await button("Reklamı Güncelle").click();
      await expect(page.getByText("Reklam güncellendi")).toBeVisible();
      await expect(region("Reklamlar").getByRole("rowheader")).toBeInViewport();

      const tick = page.getByRole("checkbox").first();
      await tick.check();
      await button("Gizle").click();
      await expect(page.getByText("1 oyun gizlendi")).toBeVisible();
      await expect(tick).not.toBeChecked();
    });

    test("a second pick brings its own facts, and a typed one can be brought back", async ({
      page,
      makara,
    }) => {
      const { button, link, field } = controlsOf(page);
      async function pick(title) {
        await button("Oyun Seç").click();
        await field("Katalogda ara").fill(title);
        if (!javaScriptEnabled) await field("Katalogda ara").press("Enter");
        await link(title).click();
        await expect(field("Oyun Adı")).toHaveValue(title);
      }
      await link("Oyun Ekle").click();
      await page.getByText("Oyun Bilgileri").click();
      await field("RTP").fill("90");
      await pick("Great Rhino");
      await expect(field("RTP")).toHaveValue("90");
      await pick("Gems Bonanza");
      await expect(page.getByText("şunlar formdan çıkarıldı: RTP.")).toBeVisible();
      await button("Geri Getir").click();
      await expect(field("RTP")).toHaveValue("90");
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      expect((await makara.call("GET", "/api/games")).body.data[0]).toMatchObject({
        rtp: 90,
        reels: 8,
        pays: "cluster",
      });
      if (javaScriptEnabled)
        expect(JSON.stringify(makara.sql("select * from drafts"))).not.toContain("Rhino");
    });

    test("a form that was sent too late comes back on a reload, once another tab has signed in", async ({
      page,
      context,
      makara,
    }) => {
      const { button, link, field } = controlsOf(page);
      await link("Düzenle: Kahve").click();
      await field("Reklam Adı").fill("Çay");
      makara.sql("delete from sessions");
      await button("Reklamı Güncelle").click();
      await expect(page.getByText("Oturumunuz sona erdi")).toBeVisible();
      await signIn(await context.newPage());
      await page.reload();
      await expect(field("Reklam Adı")).toHaveValue("Çay");
      await expect(page.getByRole("dialog")).toContainText("son gönderdiğiniz kaydedilmedi");
    });

    test("the next page opens at its top, and a double tap on 'Geri Al' takes back one row", async ({
      page,
      makara,
    }) => {
      const { button, link } = controlsOf(page);
      for (const { _id } of (await makara.call("GET", "/api/games")).body.data)
        await makara.admin("DELETE", `/api/games/${_id}`);
      await choose(page, "Çöp Kutusu");
      await link("Sonraki sayfa").click();
      await expect(page.getByText("Sayfa 2 / 2")).toBeVisible();
      await link("Önceki sayfa").click();
      await expect(page.getByText("Sayfa 1 / 2")).toBeVisible();
      const first = page.getByRole("button", { name: /^Geri Al: / }).first();
      await expect(first).toBeInViewport();

      // Time stands still for the page's animations, so the second tap is within the half second however slow the test.
      const session = await page.context().newCDPSession(page);
      await session.send("Animation.enable");
      await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
      const { x, y } = await first.boundingBox();
      await page.touchscreen.tap(x + 20, y + 20);
      await expect(page.getByText("Toplam 23 öğe")).toBeVisible();
      await page.touchscreen.tap(x + 20, y + 20);
      await session.send("Animation.setPlaybackRate", { playbackRate: 1 });
      await page
        .getByRole("checkbox", { name: /^Seç: / })
        .last()
        .check();
      await button("Seçilenleri Geri Al").click();
      await expect(page.getByText("Toplam 22 öğe")).toBeVisible();
      expect(makara.sql("select * from trash")).toHaveLength(22);
    });
  });
}

test("typed text outlasts an ended session with a reload, another screen and the picker, until it is given up", async ({
  page,
  makara,
}) => {
  const { button, link, field } = controlsOf(page);
  const name = page.getByLabel("Site Adı");
  await visitDashboard(page, makara, "/games/new");
  await hydrated(page);
  await field("Açıklama").fill("Uzun bir metin");
  makara.sql("delete from sessions");
  await page.reload();
  await sendLogin(page);
  await expect(field("Açıklama")).toHaveValue("Uzun bir metin");

  await button("Oyun Seç").click();
  await expect(link("3 Buzzing Wilds")).toBeVisible();
  await page.goBack();
  await field("Açıklama").fill("Daha da uzun");
  await page.goForward();
  await link("3 Buzzing Wilds").click();
  await expect(field("Oyun Adı")).toHaveValue("3 Buzzing Wilds");
  await expect(field("Açıklama")).toHaveValue("Daha da uzun");
  await link("İptal").click();
  await link("Oyun Ekle").click();
  await expect(field("Açıklama")).toHaveValue("");
  await link("İptal").click();

  await choose(page, "Ayarlar");
  await name.fill("Şans Çarkı");
  await link("Simge ve Renk").click();
  await page.getByLabel("Vurgu Rengi").fill("#0000ff");
  await button("Kaydet").click();
  await expect(page.getByText("Simge ve renk kaydedildi")).toBeVisible();
  await link("Site").click();
  await expect(name).toHaveValue("Şans Çarkı");
  await expect(page.getByRole("status")).toContainText("kaydetmedikleriniz geri getirildi");
  await link("Bunlardan Vazgeç").click();
  await expect(name).toHaveValue("Makara");

  await name.fill("Başkası görmesin");
  await choose(page, "Çıkış Yap");
  await sendLogin(page);
  await choose(page, "Ayarlar");
  await expect(name).toHaveValue("Makara");
});

test("the picker opens after a save whose answer was lost, and a cut line leaves the form where it is", async ({
  page,
  makara,
}) => {
  const { button, link, field, dialog, alert } = controlsOf(page);
  await visitDashboard(page, makara, "/games/new");
  await hydrated(page);
  await page.route("**/*.data*", (route) => route.abort(), { times: 1 });
  await button("Oyun Seç").click();
  await expect(alert).toContainText("Katalog açılamadı: Sunucu yanıt vermedi");

  await button("Oyun Seç").click();
  await link("3 Buzzing Wilds").click();
  await expect(field("Oyun Adı")).toHaveValue("3 Buzzing Wilds");
  await page.route("**/*.data*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button("Oyunu Ekle").click();
  await expect(alert).toContainText("Sunucu yanıt vermedi");
  await page.reload();
  await link("Oyun Ekle").click();
  await expect(page.getByRole("dialog")).toContainText("Kaydedilmiş de olabilirler");
  await button("Oyun Seç").click();
  await expect(dialog("Oyun Seç")).toBeVisible();
});

test("typed text comes back only to its own account and subject, and outlasts a save that was under way", async ({
  page,
  makara,
}) => {
  const { button, link, field } = controlsOf(page);
  await addAccount(makara);
  await visitDashboard(page, makara);
  await page.goto("/admin/reports/nickname?term=dede");
  await hydrated(page);
  await field("Takma Ad").fill("dedem");
  await page.goto("/admin/reports/nickname?term=seker");
  await hydrated(page);
  await expect(field("Takma Ad")).toHaveValue("seker");

  await page.goto("/admin/settings");
  await hydrated(page);
  await page.getByLabel("Site Adı").fill("Şans");
  const release = await holdBack(page, "**/settings.data*");
  await button("Kaydet").click();
  await page.getByLabel("İletişim Bilgisi").fill("Beklerken yazdım");
  release();
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();
  await expect(page.getByLabel("İletişim Bilgisi")).toHaveValue("Beklerken yazdım");
  // Going back to the name that the form opened with is a change too.
  await page.getByLabel("Site Adı").fill("Makara");
  await button("Kaydet").click();
  await expect.poll(async () => (await makara.call("GET", "/iletisim")).text).toContain("Beklerken yazdım");
  expect((await makara.call("GET", "/iletisim")).text).not.toContain("| Şans");

  await link("Oyunlar").click();
  await link("Oyun Ekle").click();
  await field("Açıklama").fill("Sahibinin metni");
  makara.sql("delete from sessions");
  await page.reload();
  await sendLogin(page, EDITOR);
  await hydrated(page);
  await expect(field("Açıklama")).toHaveValue("");
});

test("a closed form, a search under way and a job's end are not lost sight of, at 320 px", async ({
  page,
  makara,
  standIns,
}) => {
  const { button, link, field, region } = controlsOf(page);
  await page.setViewportSize({ width: 320, height: 568 });
  await makara.addAd({});
  makara.sql("update ads set impressions = 987654321, clicks = 123456789");
  makara.sql("update games set plays = 987654321");
  await visitDashboard(page, makara);
  await hydrated(page);
  expect(await overflowing(page)).toEqual([]);
  const spilling = (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent);
  expect(await page.locator("tbody td, dd", { hasText: /\d/ }).evaluateAll(spilling)).toEqual([]);
  for (const name of ["Sil: Sugar Rush", "Sil: Kahve"]) {
    await link(name).scrollIntoViewIfNeeded();
    await expect(link(name)).toBeInViewport({ ratio: 0.99 });
  }

  await link("Reklam Ekle").click();
  await field("Reklam Adı").fill("Yarım");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/dashboard$/);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goBack();
  await expect(field("Reklam Adı")).toHaveValue("Yarım");
  await page.reload();
  await expect(field("Reklam Adı")).toHaveValue("Yarım");
  await link("İptal").click();

  const release = await holdBack(page, "**/dashboard.data?q=wolf*");
  await page.getByLabel("Oyunlarda ara").fill("wolf");
  await link("Görüntülenme").click();
  release();
  await expect(region("Oyunlar")).toContainText("Toplam 1 oyun · Sıralama: Görüntülenme (artan)");

  standIns.ai.reply = "hang";
  await link("Toplu Oyun Ekle").click();
  await button("Başlat").click();
  await link("Kapat").click();
  await expect(page.getByText("Toplu Oyun Ekle sürüyor")).toBeVisible();
  await page.request.post("/admin/dashboard/job");
  await expect(page.getByText("Toplu Oyun Ekle sürüyor")).toHaveCount(0);
});

test("'Geri Al' without a line, a ticked game that is gone and an invalidated preview undo nothing", async ({
  page,
  makara,
}) => {
  const { button, link, field, dialog, alert } = controlsOf(page);
  const [gone, edited] = [await makara.addGame({ title: "Giden" }), await makara.addGame({ title: "Kalan" })];
  await visitDashboard(page, makara);
  await hydrated(page);
  for (const name of ["Giden", "Kalan"]) await page.getByRole("checkbox", { name }).check();
  await makara.admin("DELETE", `/api/games/${gone._id}`);
  await button("Favori Yap").click();
  await expect(page.getByText("1 oyun favorilere eklendi, 1 oyun bu arada silinmiş")).toBeVisible();

  await link("Sil: Kalan").click();
  await dialog("Oyunu Sil").getByRole("button", { name: "Sil" }).click();
  await page.route("**/trash.data*", (route) => route.abort(), { times: 1 });
  await button("Geri Al").click();
  await expect(alert).toContainText("Geri alınamadı");
  await expect(page).toHaveURL(/dashboard$/);
  await button("Geri Al").click();
  await expect(link("Sil: Kalan")).toBeVisible();

  await choose(page, "İçe Aktar");
  await field("Dosya").setInputFiles({
    name: "a.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("title,description,isHidden\nKalan,Dosyadan,false"),
  });
  await button("Önizle").click();
  await link("Kayıtlı Oyunları Güncelle").click();
  await expect(button("İçe Aktar")).toBeVisible();
  await makara.admin("PUT", `/api/games/${edited._id}`, { isHidden: true });
  await button("İçe Aktar").click();
  await expect(alert).toContainText("Önizlemeden sonra");
  await expect(page.getByRole("dialog")).toContainText(/Açıklama.*Dosyadan.*Gizli.*Evet.*Hayır/);
  expect((await makara.call("GET", `/api/games/${edited._id}`)).status).toBe(404);
  await button("İçe Aktar").click();
  await expect(page.getByText("1 oyun güncellendi")).toBeVisible();
});

test("a reloaded game form says that its text isn't saved, and the way back from the picker doesn't", async ({
  page,
  makara,
}) => {
  const { button, link, field } = controlsOf(page);
  const note = page.getByText("kaydetmedikleriniz geri getirildi");
  await visitDashboard(page, makara, "/games/new");
  await hydrated(page);
  await field("Açıklama").fill("Kendi metnim");
  await button("Oyun Seç").click();
  await link("3 Buzzing Wilds").click();
  await expect(field("Açıklama")).toHaveValue("Kendi metnim");
  await expect(note).toBeHidden();
  await page.reload();
  await expect(note).toBeVisible();
  await expect(field("Açıklama")).toHaveValue("Kendi metnim");
  await link("Bunlardan Vazgeç").click();
  await expect(field("Açıklama")).toHaveValue("");
});
