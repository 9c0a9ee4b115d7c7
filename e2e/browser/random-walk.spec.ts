// A seeded visitor wanders, and each return is checked against a plain list of where they have been.
// Now and then the line fails, and they tap everything on the page. WALK_SEED and WALK_STEPS give other walks.
import fc from "fast-check";
import { expect, hydrated, PHONE, test } from "../support/browser.js";
import { openDashboard } from "../support/panel.js";
import { BAD_LINES, gridTiles, scrollToEnd, searchBox } from "../support/portal.js";

const STEPS = Number(process.env.WALK_STEPS ?? 30);
const TURNED = { width: PHONE.viewport.height, height: PHONE.viewport.width };

/** What a visitor would remember of the page: its address and heading, the search, and one tile's place. */
const lookAt = (page, id) =>
  page.evaluate((id) => {
    const tiles = [...document.querySelectorAll("#oyunlar > ul a[data-game]")];
    const topOf = (tile) => tile && Math.round(tile.getBoundingClientRect().top);
    const tile = tiles.find((tile) => (id ? tile.dataset.game === id : topOf(tile) > 0));
    return {
      address: location.pathname + location.search,
      heading: document.querySelector("h1").textContent,
      search: document.querySelector("#oyunlar input")?.value,
      order: document.querySelector("#oyunlar [aria-current=true]")?.textContent,
      id: tile?.dataset.game,
      top: topOf(tile),
    };
  }, id);

/** In the page: taps the first kind of control that isn't in `tapped`, and returns that kind. One tile stands for its list. */
function tapNextControl(tapped) {
  // Not what opens another site or goes back, nor the 18+ page, which needs no request and simply opens.
  const controls = document.querySelectorAll(
    ":is(a[href^='/'], a[href^='#'], button, summary, label):not([target], [data-back], [href='/sorumlu-oyun'])",
  );
  const kindOf = (control) =>
    [
      control.closest("[role=alert]") && "message",
      control.closest("ul, [aria-label=Kategoriler]")?.className ??
        (control.ariaLabel || control.textContent),
    ]
      .join(" ")
      .trim();
  const left = [...controls].filter(
    (control) => control.checkVisibility() && !tapped.includes(kindOf(control)),
  );
  // A message may be gone after the next tap, and 'Tekrar Dene' closes the game's other remedies.
  const control =
    left.find((control) => control.closest("[role=alert]")) ??
    left.findLast((control) => control.closest("details")) ??
    left[0];
  if (!control) return undefined;
  const kind = kindOf(control);
  control.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  control.click();
  return kind;
}

/** After each tap the wait ends, and the page and its game are still there. Returns what was tapped. */
async function tapEveryControl(page) {
  const tapped = [];
  for (;;) {
    const held = await page.evaluateHandle(() => [...document.querySelectorAll("h1, iframe")]);
    const kind = await page.evaluate(tapNextControl, tapped);
    if (kind === undefined) return tapped;
    tapped.push(kind);
    const waits = page.locator("[role=progressbar], form [class*=spinner]");
    await expect
      .poll(() => page.clock.fastForward(10_000).then(() => waits.count()), {
        message: kind,
        intervals: [20],
      })
      .toBe(0);
    const gone = await held.evaluate((all) =>
      all.filter((one) => !one.isConnected).map((one) => one.tagName),
    );
    expect(gone, kind).toEqual(kind === "Tekrar Dene" ? ["IFRAME"] : []);
  }
}

for (const [seed, wideWindows] of [
  [Number(process.env.WALK_SEED ?? 27), "gate"],
  [4, "column"],
])
  test(`every return leads to where the visitor was (seed ${seed}, ${wideWindows})`, async ({
    page,
    makara,
    standIns,
  }) => {
    await (
      await openDashboard(makara)
    ).save("/admin/settings", { homeSplash: [], gameSplash: [], wideWindows });
    const games = Array.from({ length: 90 }, (_, n) =>
      standIns.game(`Oyun ${n}`, { categories: ["seker", ...(n % 2 ? ["meyve"] : [])] }),
    );
    await Promise.all(games.map((game) => makara.addGame(game)));
    await makara.addAd(standIns.square("Kitap"));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.clock.install();
    await page.goto("/game/sweet-bonanza");
    await hydrated(page);

    const dice = fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: 4 * STEPS });
    const pick = (list) => list[dice.pop() % list.length];
    const left = [];
    const frames = () =>
      page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));
    const turn = (size) => page.setViewportSize(size).then(frames);
    const expectAt = (place) => expect.poll(() => lookAt(page, place.id), { intervals: [50] }).toEqual(place);
    const geri = page.getByRole("link", { name: "Geri" });

    async function leave(go, from) {
      from ??= await lookAt(page);
      left.push(from);
      await go();
      await expect(page.locator("h1").first()).not.toHaveText(from.heading);
      await frames();
    }
    async function follow(links) {
      const link = pick((await links.all()).slice(-12));
      if (!link) return;
      await link.evaluate((link) => link.scrollIntoView({ block: "center", inline: "center" }));
      await leave(() => link.tap());
    }
    async function goBack(press) {
      await press();
      await expectAt(left.pop());
    }

    const moves = {
      scroll: async () => {
        const [count, more] = [await gridTiles(page).count(), page.getByText("Daha Fazla Oyun")];
        await scrollToEnd(page);
        await expect
          .poll(async () => (await gridTiles(page).count()) > count || !(await more.count()))
          .toBe(true);
      },
      tile: () => follow(page.locator("main ul").last().locator("a[data-game]")),
      chip: () =>
        follow(
          page
            .locator("[aria-label=Kategoriler] a:not([aria-current])")
            .filter({ hasText: /Şeker|Meyve|Tüm/ }),
        ),
      async search() {
        const term = pick(["oyun 1", "oyun", "bonanza"]);
        await searchBox(page).fill(term);
        await expect(page).toHaveURL((url) => url.searchParams.get("q") === term);
        await frames();
      },
      async sort() {
        const link = pick(await page.locator("[aria-label=Sıralama] a").all());
        await link?.tap();
        if (link) await expect(link).toHaveAttribute("aria-current");
      },
      async searchFromGame() {
        await page.locator("header label").tap();
        await page.keyboard.type("oyun 2");
        await leave(() => page.keyboard.press("Enter"));
      },
      async turnTwice() {
        await frames();
        const place = await lookAt(page);
        await turn(TURNED);
        await turn(PHONE.viewport);
        await expectAt(place);
      },
      async badLine(line = pick(Object.keys(BAD_LINES))) {
        await page.route(`${makara.url}/**`, BAD_LINES[line]);
        const tapped = await tapEveryControl(page);
        await page.unrouteAll();
        // A message would be in the way of the next taps.
        await page.reload();
        await hydrated(page);
        await frames();
        return tapped;
      },
      back: () => goBack(() => page.goBack()),
      backWhileTurned: () =>
        goBack(async () => {
          await turn(TURNED);
          await page.goBack();
          await expect(page.locator("h1").first()).toHaveText(left.at(-1).heading);
          await turn(PHONE.viewport);
        }),
      async geri() {
        if (left.length > 0) return goBack(() => geri.tap());
        await leave(() => geri.tap());
        await expect(page).toHaveURL("/");
      },
    };

    expect(await moves.badLine(seed % 2 ? "cut" : "stalled")).toEqual(
      expect.arrayContaining(["Oyun Açılmıyor", "Paylaş", "Tam Ekran", "İletişim", "message Tekrar Dene"]),
    );
    for (let step = 0; step < STEPS; step++) {
      const isGame = page.url().includes("/game/");
      const name = pick([
        "badLine",
        ...(isGame
          ? ["chip", "chip", "tile", "searchFromGame"]
          : ["scroll", "scroll", "tile", "tile", "tile", "chip", "search", "sort", "turnTwice"]),
        ...(left.length > 0 ? ["back", "back", ...(isGame ? ["backWhileTurned"] : [])] : []),
        ...((await geri.count()) ? ["geri", "geri"] : []),
      ]);
      await test.step(`${step}: ${name}`, () => moves[name]());
    }
    while (left.length > 0) await moves.back();
    await page.goto("/");
    await hydrated(page);
    expect(await moves.badLine(seed % 2 ? "stalled" : "cut")).toContain("Çok Oynanan");
  });
