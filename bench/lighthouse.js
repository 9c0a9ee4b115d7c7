// Measures the portal as on a cheap phone: Lighthouse's mobile test on four kinds of page, then Back and typing on a slow CPU.
// Ads and covers come from the stand-in, which is another origin.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { LAUNCH_OPTIONS } from "../e2e/support/devices.js";
import { openDashboard } from "../e2e/support/panel.js";
import { picture, startStandIns } from "../e2e/support/stand-ins.js";
import { ensureProgram } from "../scripts/system-tools.js";
import { median, ROUNDS } from "./load.js";
import { startBusySite } from "./site.js";
import { measureSlowCpu } from "./slow-cpu.js";

async function audit(url) {
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const flags = [
    "--headless",
    ...asRoot,
    ...LAUNCH_OPTIONS.args.map((flag) => flag.replace(/=(.*)/, '="$1"')),
  ];
  // Fetched on demand: it is large, and nothing else needs it.
  const args = [
    "--yes",
    "lighthouse@12",
    url,
    "--quiet",
    "--output=json",
    "--no-enable-error-reporting",
    `--chrome-flags=${flags.join(" ")}`,
  ];
  const env = { ...process.env, CHROME_PATH: process.env.CHROMIUM_PATH || ensureProgram("chromium") };
  return JSON.parse((await promisify(execFile)("npx", args, { env, maxBuffer: Infinity })).stdout);
}

function figuresOf({ categories, audits }) {
  const bytes = (type) =>
    audits["network-requests"].details.items.filter((item) => item.resourceType === type);
  return {
    ...Object.fromEntries(Object.values(categories).map(({ id, score }) => [id, Math.round(score * 100)])),
    "LCP ms": Math.round(audits["largest-contentful-paint"].numericValue),
    CLS: audits["cumulative-layout-shift"].numericValue,
    "script bytes": bytes("Script").reduce((sum, item) => sum + item.transferSize, 0),
    "largest picture bytes": Math.max(...bytes("Image").map((item) => item.transferSize)),
    "HTML bytes": bytes("Document")[0].transferSize,
  };
}

const standIns = await startStandIns();
const site = await startBusySite(1, standIns);
try {
  const articlePicture = new File([await picture(1600, 900, "RTP").png().toBuffer()], "a.png");
  const article =
    `## Nasıl okunur?\n\n${"RTP, bahislerin uzun vadede geri dönen payıdır. ".repeat(14)}\n\n`.repeat(20);
  await (
    await openDashboard(site)
  ).post("/admin/pages/new", { title: "RTP nedir?", article, articleName: "article", articlePicture });
  const table = {};
  for (const [name, path] of [
    ["home", "/"],
    ["category", "/kategori/hayvanlar"],
    ["game", `/game/${site.gameIds[100]}`],
    ["page", "/yazi/rtp-nedir"],
  ]) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(figuresOf(await audit(site.url + path)));
    table[name] = Object.fromEntries(
      Object.keys(rounds[0]).map((key) => [key, median(rounds.map((round) => round[key]))]),
    );
  }
  console.table(table);
  console.table(await measureSlowCpu(site));
} finally {
  await site.stop();
  standIns.stop();
}
