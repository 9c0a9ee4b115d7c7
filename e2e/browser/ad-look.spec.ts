import sharp from "sharp";
import { expect, hydrated, test } from "../support/browser.js";
import { controlsOf, visitDashboard } from "../support/panel.js";
import { open, stopTime } from "../support/portal.js";

/** An ad's box, and where its picture and its label are in it. */
const layoutOf = (picture) =>
  picture.evaluate(async (image) => {
    await image.decode();
    const link = image.closest("a");
    const { x, y } = link.getBoundingClientRect();
    const [box, shown, label] = [link, image, link.firstElementChild].map((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const round = Math.round;
      return {
        left: round(left - x),
        top: round(top - y),
        right: round(right - x),
        bottom: round(bottom - y),
      };
    });
    return { box, shown, label, ratio: image.width / image.height };
  });

for (const [type, size, slot] of [
  ["horizontal", "686x240", "gameTop"],
  ["horizontal", "320x50", "gameTop"],
  ["square", "300x250", "grid"],
  ["square", "750x420", "gameSplash"],
  ["square", "320x640", "gameSplash"],
])
  test(`${size} in ${slot} is whole, clear of its label, and the same in the preview`, async ({
    page,
    makara,
    standIns,
  }) => {
    const imageUrl = `${standIns.url}/${size}.webp`;
    const ad = await makara.addAd({ adType: type, imageUrl, isSplash: slot === "gameSplash" });
    await stopTime(page);
    await open(page, slot === "grid" ? "/" : "/games/wolf-gold");
    const link = page.locator(`a[href*="slot=${slot}"]`).first();
    await link.scrollIntoViewIfNeeded();
    if (size === "320x640") await expect(link).toHaveAttribute("style", /--shape/);
    const onSite = await layoutOf(link.locator("img"));
    const { box, shown, label, ratio } = onSite;
    const [width, height] = size.split("x").map(Number);
    expect(ratio).toBeCloseTo(width / height, 0);
    expect(shown.right <= label.left || shown.top >= label.bottom).toBe(true);
    expect(shown.left <= 1 || shown.bottom >= box.bottom - 1).toBe(true);
    if (type === "horizontal") expect(box.bottom).toBe(120);

    // The dialog is narrower than the phone.
    await page.setViewportSize({ width: 1280, height: 900 });
    await page.clock.resume();
    await visitDashboard(page, makara, `/campaigns/edit/${ad._id}`);
    await expect.poll(() => layoutOf(page.getByAltText("Reklam önizlemesi"))).toEqual(onSite);
    await expect(page.locator("dialog figure a")).not.toHaveAttribute("href");
  });

test("both black and white stand out from what shows through a transparent picture", async ({
  page,
  makara,
  standIns,
}) => {
  const clear = sharp({ create: { width: 686, height: 240, channels: 4, background: "#0000" } });
  const body = await clear.png().toBuffer();
  await page.route("**/686x240.webp", (route) => route.fulfill({ body }));
  await makara.addAd(standIns.banner("Kahve"));
  await open(page, "/");
  const shot = sharp(await page.getByAltText("Kahve").screenshot());
  const [red, green, blue] = (await shot.stats()).channels.map(({ mean }) => (mean / 255) ** 2.2);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  expect(Math.min((luminance + 0.05) / 0.05, 1.05 / (luminance + 0.05))).toBeGreaterThan(4);
});

test("the form says when a picture doesn't suit the type, until it does", async ({
  page,
  makara,
  standIns,
}) => {
  const { field, toggle } = controlsOf(page);
  await visitDashboard(page, makara, "/campaigns/new");
  await hydrated(page);
  await field("Resim URL").fill(`${standIns.url}/1080x1920.webp`);
  await expect(page.getByText("'Yatay' reklamda çok küçük kalır")).toBeVisible();
  await field("Türü").selectOption("square");
  await expect(page.getByText("oyun listesinde küçük kalır")).toBeVisible();
  await toggle("Splash reklamı olarak işaretle").check();
  await expect(page.getByText("küçük kalır")).toHaveCount(0);
});
