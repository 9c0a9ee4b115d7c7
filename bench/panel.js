// Times the panel and the API, one request at a time.
import Sqlite from "better-sqlite3";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hireVisitor, median, timed, untilIdle } from "./load.js";
import { openCases } from "./panel-cases.js";
import { CAMPAIGN_DAYS, LONG_ARTICLES, withOperatorsYear } from "./panel-site.js";

const REPEATS = 3;
/** A slow case is repeated less often, and one whose first answer takes five times this isn't repeated. */
const ENOUGH_MS = 1000;

/** Waits until the server has noticed the change. */
async function changeDatabase(site, statements) {
  const database = new Sqlite(join(site.folder, "db/makara.sqlite"));
  database.exec(`begin immediate; ${statements} commit; pragma wal_checkpoint(truncate);`);
  database.close();
  await sleep(1500);
}

async function openSite({ startBusySite, routes }, scale, standIns, stops) {
  const site = await startBusySite(scale, standIns, [], { prepare: withOperatorsYear(scale) });
  stops.push(site.stop);
  await untilIdle(site);
  const filled = await routes.fillPanel(site, "Deneme");
  // Its campaign gets a past, and the AI service is the stand-in again.
  await changeDatabase(
    site,
    `update campaigns set starts_at = starts_at - 90 * 86400000 where id = '${filled.campaign._id}';
    ${CAMPAIGN_DAYS} delete from services; delete from service_keys;`,
  );
  const visitor = hireVisitor(site);
  stops.push(visitor.dismiss);
  await visitor.during(() => sleep(500));
  return { site, visitor, groups: routes.groups, ...(await openCases(site, routes, filled, standIns)) };
}

/** The visitor is there only for the first answer, so that the processor time is the case's own. */
async function measureCase({ site, visitor, change }, { prepare }) {
  const request = await prepare();
  // A visitor's wait for the previous case's writes isn't this one's.
  await timed(site, "GET /?q=bon");
  await change();
  let first;
  const { longestMs, failures } = await visitor.during(async () => {
    first = await timed(site, ...request);
    // What a write has invalidated is loaded again by the next visitor.
    if (!request[0].startsWith("GET")) await sleep(150);
  });
  if (failures > 0) throw new Error(`A visitor's request failed during ${request[0]}.`);
  const repeats = [];
  const spent = () => repeats.reduce((sum, { ms }) => sum + ms, first.ms / 5);
  while (repeats.length < REPEATS && spent() < ENOUGH_MS)
    repeats.push(await timed(site, ...(await prepare())));
  const middle = (figure) => median((repeats.length > 0 ? repeats : [first]).map((one) => one[figure]));
  return { cold: first.ms, median: middle("ms"), processor: middle("processorMs"), wait: longestMs };
}

const FIGURES = ["cold", "median", "processor", "wait"];

/** `cells` has a list of figures for each checkout. */
function printRow(name, cells) {
  const columns = cells.map((texts) => texts.map((text) => text.padStart(10)).join(""));
  console.log(`  ${name.padEnd(58)}${columns.join("  |")}`);
}

async function measureAll(title, opened, isWanted) {
  const printHeading = (text) =>
    printRow(
      `\n  ${text}`.padEnd(61),
      opened.map(() => FIGURES),
    );
  const printCase = ([name, results]) =>
    printRow(
      name,
      opened.map((_, place) => FIGURES.map((figure) => results[place]?.[figure].toFixed(0) ?? "-")),
    );

  printHeading(`${title}, in ms`);
  const all = [];
  for (const group of opened[0].groups.filter(isWanted)) {
    const rows = new Map();
    for (const [place, one] of opened.entries())
      if (one.groups.includes(group))
        for await (const found of await one.casesOf(group)) {
          if (!rows.has(found.name)) rows.set(found.name, []);
          rows.get(found.name)[place] = await measureCase(one, found);
        }
    for (const row of rows) printCase(row);
    all.push(...rows);
  }
  const worst = ([, [here]]) => (here ? Math.max(here.cold, here.median) : 0);
  printHeading("The ten slowest");
  for (const row of all.sort((a, b) => worst(b) - worst(a)).slice(0, 10)) printCase(row);
}

/** The first of `checkouts` is this one. Each gets a site for this alone, since the writes change it. */
export async function measurePanel(checkouts, scale, standIns, { isWanted, withLongArticles }) {
  const stops = [];
  try {
    const opened = [];
    for (const checkout of checkouts) opened.push(await openSite(checkout, scale, standIns, stops));
    await measureAll("The panel and the API", opened, isWanted);
    if (!withLongArticles) return;
    for (const { site, visitor } of opened) {
      await changeDatabase(site, LONG_ARTICLES);
      await visitor.during(() => sleep(500));
    }
    await measureAll("The same with long articles", opened, isWanted);
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
}
