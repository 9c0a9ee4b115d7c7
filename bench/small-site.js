// The processor time of a page on a site with so few visitors that each page is rendered afresh.
import { setTimeout as sleep } from "node:timers/promises";
import { median, processorMs, timed, untilIdle } from "./load.js";

const REQUESTS_A_SECOND = 8;
/** One full collection of garbage adds a millisecond or two to each request of its round. */
const ROUNDS = 5;
const WARM_UP_MS = 6000;

const ROWS = Array.from(
  { length: 700 },
  (_, n) => `| [Oyun ${n}](/?q=${n}) | %96,${n % 100} | **${n}x** | Yüksek |`,
);
const LONG_TABLE = `| Oyun | RTP | Kazanç | Oynaklık |\n| --- | --- | --- | --- |\n${ROWS.join("\n")}`;

async function addPage(site, title, article) {
  const { body, text } = await site.admin("POST", "/api/pages", { title, article });
  if (!body.success) throw new Error(text);
  return () => `/yazi/${body.data._id}`;
}

let searches = 0;

/** Each gives the function that makes its next address. */
export const SMALL_SITE = {
  "Small site: a game's page": (site) => () => `/game/${site.gameIds[100]}`,
  "Small site: a short page": (site) => addPage(site, "Kısa", "Makaralar döner ve **durur**."),
  "Small site: a long table": (site) => addPage(site, "Tablo", LONG_TABLE),
  "Small site: a new search": () => () => `/?q=bonanza+${++searches}`,
};

/** In ms for each request, for each of the sites. They take turns. */
export async function measureSmallSite(name, sites, seconds) {
  const runs = [];
  for (const site of sites) {
    await untilIdle(site);
    const next = await SMALL_SITE[name](site);
    // A request with a token is always rendered, so these get the rendering code optimised.
    const headers = { Authorization: `Bearer ${await site.getToken()}` };
    for (const end = Date.now() + WARM_UP_MS; Date.now() < end;) await timed(site, `GET ${next()}`, headers);
    runs.push({ site, next });
  }
  // The cache goes by the rate of the present second and of the one before.
  await sleep(2000);
  const count = seconds * REQUESTS_A_SECOND;
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const before = sites.map(processorMs);
    // Each request follows a pause, or the later site would find the processor's caches warmed by the earlier one.
    for (let sent = 0; sent < count; sent++)
      for (const { site, next } of runs)
        await Promise.all([timed(site, `GET ${next()}`), sleep(1000 / REQUESTS_A_SECOND / runs.length)]);
    rounds.push(sites.map((site, place) => (processorMs(site) - before[place]) / count));
  }
  return sites.map((_, place) => median(rounds.map((round) => round[place])));
}
