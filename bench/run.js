// npm run bench [-- --seconds 3 --scales 1,10 --only TEXT]. docs/developing/performance.md explains the figures.
import { writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { ensureBuilt, ensureInstalled } from "../scripts/checkout.js";
import { ensureProgram } from "../scripts/system-tools.js";

ensureInstalled();
ensureBuilt();
const { startNginx } = await import("../e2e/support/nginx.js");
const { startStandIns } = await import("../e2e/support/stand-ins.js");
const { compare, load, median, record, ROUNDS, startBare, startVisitor } = await import("./load.js");
const { startBusySite } = await import("./site.js");
const { endlessAddresses, steadyWork, TAGGED_HOME, visitorMix } = await import("./work.js");

const option = (value) => ({ type: "string", default: value });
const { values: options } = parseArgs({
  options: { seconds: option("3"), scales: option("1,10"), only: option("") },
});
const seconds = Number(options.seconds);
const isWanted = (name) => new RegExp(options.only, "i").test(name);

const whole = (value) => Math.round(value).toLocaleString("en");
const print = (name, text) => console.log(`  ${name.padEnd(30)}${text}`);

/** Each figure of the first scale, for the later ones to be held against. */
const firstFigures = new Map();
function sinceFirst(name, value) {
  if (firstFigures.has(name)) return `; ${(value / firstFigures.get(name)).toFixed(2)}× the first run's`;
  firstFigures.set(name, value);
  return "";
}

function printShare(name, { rate, yardstick, share, errors }) {
  const rates = `${whole(rate).padStart(7)}/s beside ${whole(yardstick).padStart(7)}/s`;
  print(name, `${rates} = ${share.toFixed(3)}; ${errors} errors${sinceFirst(name, share)}`);
}

async function measureNginx(site) {
  ensureProgram("nginx", "nginx-light");
  const nginx = await startNginx(site.url, { tls: false });
  writeFileSync(join(nginx.filesFolder, "home.html"), (await record(site.url, "GET /")).body);
  try {
    for (const [name, line] of Object.entries({
      "nginx: home beside a file": "GET /",
      "nginx: tagged beside a file": TAGGED_HOME,
    }))
      printShare(
        name,
        await compare([nginx.url, [line]], [nginx.filesUrl, [line.replace("/", "/home.html")]], seconds),
      );
  } finally {
    await nginx.stop();
  }
}

/** Of all of the server's threads, once its code has been optimised. */
async function measureProcessorTime(site, lines) {
  const before = site.processorMs();
  const { requests } = await load(site.url, lines, seconds);
  print(
    "  processor time for each",
    `${((site.processorMs() - before) / requests).toFixed(2).padStart(7)} ms`,
  );
}

/** If the day's busiest moment is ten times its average. */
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

async function measureScreen(site, cookie, name, path) {
  const times = [];
  const stopVisitor = path.includes("reports") && startVisitor(site);
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    const { status } = await record(site.url, `GET ${path}`, { cookie });
    if (status !== 200) throw new Error(`${path} answered ${status}`);
    times.push(performance.now() - start);
  }
  print(name, `${median(times).toFixed(1).padStart(7)} ms${sinceFirst(name, median(times))}`);
  if (stopVisitor)
    print("  a visitor's longest wait", `${String((await stopVisitor()).longestMs).padStart(7)} ms`);
}

async function measure(site, bare) {
  // The day's backup is taken at the start, and V8 gives its garbage back some seconds after that.
  if (isWanted("idle")) await sleep(20_000);
  print("Memory, idle", `${whole(site.memory("VmRSS")).padStart(7)} MB`);
  const cookie = await site.signIn();
  const day = (back) => new Date(Date.now() - back * 86_400_000).toISOString().slice(0, 10);
  const screens = {
    Dashboard: "/admin/dashboard",
    "A 30-day report": "/admin/reports",
    "A year's report": `/admin/reports?from=${day(364)}&to=${day(0)}`,
  };
  for (const [name, path] of Object.entries(screens))
    if (isWanted(name)) await measureScreen(site, cookie, name, path);

  for (const { name, lines, isLong, isRendered } of steadyWork(site).filter(({ name }) => isWanted(name))) {
    printShare(
      name,
      await compare([site.url, lines], [await bare.imitate(site.url, lines), lines], seconds, isLong),
    );
    if (isRendered) await measureProcessorTime(site, lines);
  }
  if (isWanted("nginx")) await measureNginx(site);
  if (isWanted("mix")) await measureMix(site, cookie);
  if (isWanted("endless")) {
    const { requests } = await load(site.url, endlessAddresses(site), 6 * seconds, "endless");
    print("Endless distinct addresses", `${whole(requests).padStart(7)} requests`);
  }
  print("Memory, peak of all this", `${whole(site.memory("VmHWM")).padStart(7)} MB`);
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, ${whole(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
const standIns = await startStandIns();
const bare = startBare();
try {
  for (const scale of options.scales.split(",").map(Number)) {
    console.log(
      `\n${whole(662 * scale)} games, ${20 * scale} ads, ${3 * scale} campaigns with goals, a year of daily counts for each`,
    );
    const site = await startBusySite(scale, standIns);
    await measure(site, bare).finally(site.stop);
  }
} finally {
  bare.stop();
  standIns.stop();
}
