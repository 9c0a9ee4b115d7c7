// npm run bench [-- --seconds 3 --scales 1,10 --only TEXT --beside CHECKOUT]
// docs/developing/performance.md explains the figures.
import { existsSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ensureBuilt, ensureInstalled, root } from "../scripts/checkout.js";
import { ensureProgram } from "../scripts/system-tools.js";

ensureInstalled();
ensureBuilt();
const { startNginx } = await import("../e2e/support/nginx.js");
const { startStandIns } = await import("../e2e/support/stand-ins.js");
const { compare, load, median, processorMs, record, ROUNDS, startBare, untilIdle } =
  await import("./load.js");
const { readRoutes } = await import("./panel-cases.js");
const { measurePanel } = await import("./panel.js");
const { measureSmallSite, SMALL_SITE } = await import("./small-site.js");
const { endlessAddresses, steadyWork, TAGGED_HOME, visitorMix } = await import("./work.js");

const option = (value) => ({ type: "string", default: value });
const { values: options } = parseArgs({
  options: { seconds: option("3"), scales: option("1,10"), only: option(""), beside: option("") },
});
const seconds = Number(options.seconds);
const isWanted = (name) => new RegExp(options.only, "i").test(name);

/** Each checkout seeds its own site and has its own routes, since its database and its panel may differ. */
async function openCheckout(path) {
  // npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
  const folder = resolve(process.env.INIT_CWD ?? "", path);
  if (!existsSync(join(folder, "build/server/index.js"))) {
    console.error(`${folder} is not a built checkout of Makara. Run npm ci there first.`);
    process.exit(1);
  }
  const { startBusySite } = await import(pathToFileURL(join(folder, "bench/site.js")));
  return { startBusySite, routes: await readRoutes(folder) };
}
const checkouts = [await openCheckout(root)];
if (options.beside) checkouts.push(await openCheckout(options.beside));

const whole = (value) => Math.round(value).toLocaleString("en");
const print = (name, text) => console.log(`  ${name.padEnd(30)}${text}`);

/** The figures of the first scale, with which those of later scales are compared. */
const firstFigures = new Map();
function sinceFirst(name, value) {
  if (firstFigures.has(name)) return `; ${(value / firstFigures.get(name)).toFixed(2)}× the first run's`;
  firstFigures.set(name, value);
  return "";
}

function printShare(name, [{ rate, yardstick, share, errors }, other]) {
  const rates = `${whole(rate).padStart(7)}/s beside ${whole(yardstick).padStart(7)}/s`;
  const figures = other
    ? `${share.toFixed(3)} here, ${other.share.toFixed(3)} there = ${(share / other.share).toFixed(2)}×; ${errors} and ${other.errors} errors`
    : `${rates} = ${share.toFixed(3)}; ${errors} errors`;
  print(name, figures + sinceFirst(name, share));
}

/** Each site has a bare server of its own, since their answers differ. */
async function measureSteadyWork(sites) {
  const bares = sites.map(startBare);
  try {
    for (const [index, { name, lines, isLong, isRendered }] of steadyWork(sites[0]).entries()) {
      if (!isWanted(name)) continue;
      const pairs = await Promise.all(
        sites.map(async (site, place) => {
          const ownLines = steadyWork(site)[index].lines;
          const bareUrl = await bares[place].imitate(site.url, ownLines);
          return { server: [site.url, ownLines], yardstick: [bareUrl, ownLines] };
        }),
      );
      printShare(name, await compare(pairs, seconds, isLong));
      if (isRendered) for (const site of sites) await measureProcessorTime(site, lines);
    }
  } finally {
    for (const bare of bares) bare.stop();
  }
}

async function measureNginx(site) {
  ensureProgram("nginx", "nginx-light");
  const nginx = await startNginx(site.url, { tls: false });
  writeFileSync(join(nginx.filesFolder, "home.html"), (await record(site.url, "GET /")).body);
  try {
    for (const [name, line] of Object.entries({
      "nginx: home beside a file": "GET /",
      "nginx: tagged beside a file": TAGGED_HOME,
    })) {
      const pair = {
        server: [nginx.url, [line]],
        yardstick: [nginx.filesUrl, [line.replace("/", "/home.html")]],
      };
      printShare(name, await compare([pair], seconds));
    }
  } finally {
    await nginx.stop();
  }
}

/** Counts all of the server's threads. Call it after a load, when the server's code has been optimised. */
async function measureProcessorTime(site, lines) {
  const before = processorMs(site);
  const { requests } = await load(site.url, lines, seconds);
  print(
    "  processor time for each",
    `${((processorMs(site) - before) / requests).toFixed(2).padStart(7)} ms`,
  );
}

/** Assumes that the day's busiest moment is ten times its average. */
const visitsADay = (visitsASecond) => (visitsASecond * 86_400) / 10;

async function measureMix(site, cookie) {
  const post = async (path) => {
    const { status } = await record(site.url, `POST /admin/dashboard/${path}`, {
      cookie,
      "Content-Type": "application/x-www-form-urlencoded",
    });
    if (status >= 400) throw new Error(`${path} answered ${status}`);
  };
  const games = () => site.sql("select count(*) as n from games")[0].n;
  const gamesBefore = games();
  const run = () => load(site.url, visitorMix(site), seconds);
  await run();
  const [alone, withJob] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await run();
    alone.push(await run());
    await post("games/bulk-add");
    withJob.push(await run());
    await post("job");
  }
  if (games() === gamesBefore) throw new Error("The bulk add added no game, so it measured nothing.");
  const summary = (results) => {
    const [rate, p99Ms] = ["rate", "p99Ms"].map((figure) => median(results.map((result) => result[figure])));
    const errors = results.reduce((sum, result) => sum + result.errors, 0);
    return {
      rate,
      p99Ms,
      text: `${whole(rate).padStart(7)}/s, p99 ${p99Ms.toFixed(1)} ms; ${errors} errors`,
    };
  };
  const ratio = (summary(withJob).p99Ms / summary(alone).p99Ms).toFixed(2);
  print("Visitors' mix", summary(alone).text);
  const requestsAVisit = visitorMix(site).length / site.titles.length;
  const visits = whole(visitsADay(summary(alone).rate / requestsAVisit));
  print("  in visits a day", `${visits}, at ${requestsAVisit.toFixed(1)} requests a visit`);
  print("  with a bulk add", `${summary(withJob).text}; p99 ${ratio}×; ${games() - gamesBefore} games added`);
}

const LOADS = [
  ...steadyWork({ gameIds: [], bannerIds: [] }).map(({ name }) => name),
  "idle",
  "nginx",
  "mix",
  "endless",
];

/** The first site is this checkout's. */
async function measureLoads(sites) {
  const [site] = sites;
  for (const one of sites) await untilIdle(one);
  // V8 frees the memory of that work only some seconds later.
  if (isWanted("idle")) await sleep(20_000);
  print("Memory, idle", `${whole(site.memory("VmRSS")).padStart(7)} MB`);
  await measureSteadyWork(sites);
  if (isWanted("nginx")) await measureNginx(site);
  if (isWanted("mix")) await measureMix(site, await site.signIn());
  if (isWanted("endless")) {
    const { requests } = await load(site.url, endlessAddresses(site), 6 * seconds, "endless");
    print("Endless distinct addresses", `${whole(requests).padStart(7)} requests`);
  }
  print("Memory, peak of all this", `${whole(site.memory("VmHWM")).padStart(7)} MB`);
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, ${whole(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
if (options.beside)
  console.log(
    `Of two figures, the first is this checkout's ("here"), and the second that of ${options.beside} ("there").`,
  );
const standIns = await startStandIns();

async function withSites(scale, measure) {
  const sites = [];
  try {
    for (const { startBusySite } of checkouts) sites.push(await startBusySite(scale, standIns));
    await measure(sites);
  } finally {
    for (const site of sites) await site.stop();
  }
}

async function measureSmallSites(sites) {
  for (const name of Object.keys(SMALL_SITE).filter(isWanted)) {
    const times = await measureSmallSite(name, sites, seconds);
    print(name, `${times.map((ms) => ms.toFixed(2).padStart(7)).join(" and ")} ms of processor time`);
  }
}

const isWantedInPanel = (group) => isWanted(`panel ${group}`);
const scales = options.scales.split(",").map(Number);
try {
  for (const scale of scales) {
    console.log(
      `\n${whole(668 * scale)} games, ${20 * scale} ads, ${3 * scale} campaigns with goals, a year of daily counts for each`,
    );
    if (LOADS.some(isWanted)) await withSites(scale, measureLoads);
    if (scale === scales[0] && Object.keys(SMALL_SITE).some(isWanted))
      await withSites(scale, measureSmallSites);
    if (checkouts[0].routes.groups.some(isWantedInPanel))
      await measurePanel(checkouts, scale, standIns, {
        isWanted: isWantedInPanel,
        withLongArticles: scale === scales.at(-1),
      });
  }
} finally {
  standIns.stop();
}
