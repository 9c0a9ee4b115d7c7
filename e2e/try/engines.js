// The visitor's main path and a dialog of the panel, in the two engines that `npm test` doesn't have.
import { ADMIN, startMakara } from "../support/makara.js";
import { addNumberedGames } from "../support/portal.js";
import { startStandIns } from "../support/stand-ins.js";
import { startFirefox, startWebKit, until } from "../support/drivers.js";

const TILES = "#oyunlar a[data-game]";

async function walk({ evaluate, click, type }, makara, standIns) {
  const holds = (expression) => until(expression, () => evaluate(expression));
  const shows = (text) => holds(`document.body.innerText.includes(${JSON.stringify(text)})`);
  const has = (selector, count = 1) =>
    holds(`document.querySelectorAll(${JSON.stringify(selector)}).length >= ${count}`);
  const stored = (query) => until(query, async () => makara.sql(query).length > 0);
  // By script, because Firefox's driver hangs in its own navigation after Back.
  const later = (statement) => evaluate(`void setTimeout(() => ${statement})`);
  async function open(address) {
    await later(`location.href = ${JSON.stringify(address)}`);
    await holds(`location.href === ${JSON.stringify(address)} && document.readyState === "complete"`);
  }

  await open(`${makara.url}/`);
  await stored("select 1 from ad_days where impressions > 0");
  await holds(`(scrollTo(0, 1e6), document.body.innerText.includes("Tüm oyunlar gösteriliyor"))`);
  await has(TILES, 30);
  await evaluate("scrollTo(0, 1e6)");
  await holds(`document.querySelector("#oyunlar li:last-child").getAnimations().length === 0`);
  const lastTop = `document.querySelector("#oyunlar li:last-child").getBoundingClientRect().top`;
  const leftAt = await evaluate(lastTop);
  await click("#oyunlar li:last-child a");
  await has("iframe[data-loaded]");
  await stored("select 1 from game_days");
  await click('a[href="#oyun"]');
  await holds(`Math.abs(document.querySelector("iframe").getBoundingClientRect().top) < 1`);
  await holds(`document.querySelector("#oyun").getBoundingClientRect().bottom <= innerHeight + 1`);
  await click("[data-back]");
  await has(TILES, 30);
  await holds(`Math.abs(${lastTop} - ${leftAt}) < 2`);

  await evaluate(`addEventListener("pageshow", (event) => (window.wasKept = event.persisted))`);
  await open(`${standIns.url}/landing`);
  await later("history.back()");
  await has("html[data-hydrated]");
  const wasKept = await evaluate("Boolean(window.wasKept)");
  await evaluate("scrollTo(0, 0)");
  await type("input[type=search]", "oyun 27");
  await shows("1 oyun bulundu");
  await click(TILES);
  await shows("görüntülenme");
  await later("history.back()");
  await shows("1 oyun bulundu");

  await open(`${makara.url}/admin/login`);
  await has("html[data-hydrated]");
  await type("[name=username]", ADMIN.username);
  await type("[name=password]", ADMIN.password);
  await click("form button");
  await shows("Toplam Oyun");
  await click('a[href$="campaigns/new"]');
  await has("dialog:modal");
  await type("dialog [name=name]", "Limonata");
  await type("dialog [name=href]", `${standIns.url}/landing`);
  await click("dialog form button:last-child:not([name])");
  await shows("Reklam eklendi");
  await stored("select 1 from ads where name = 'Limonata'");
  return wasKept;
}

for (const start of [startFirefox, startWebKit]) {
  const standIns = await startStandIns();
  const makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  await addNumberedGames(makara, standIns, 30);
  await makara.addAd(standIns.banner("Kahve"));
  const browser = await start();
  try {
    const wasKept = await walk(browser, makara, standIns);
    console.log(
      `${browser.version}: passed. Back came from ${wasKept ? "its cache of whole pages" : "a new load"}.`,
    );
  } finally {
    await browser.stop();
    await makara.stop();
    standIns.stop();
  }
}
