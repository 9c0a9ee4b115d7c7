import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PHONE } from "../support/devices.js";
import { newFolder, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { readCsv } from "../support/reports.js";

const NOON = "2026-03-09T12:00:00+03:00";
const GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const person = (number) => ({ "User-Agent": PHONE.userAgent, "X-Forwarded-For": `203.0.113.${number}` });

async function start({ env = {}, now = NOON, folder = undefined } = {}) {
  const makara = await startMakara({ now, folder, env: { STARTER_GAMES: "0", TRUST_PROXY: "1", ...env } });
  onTestFinished(() => makara.stop());
  return makara;
}

/** A site with one ad and one game, and the ways in which they are counted. */
async function startSite(options = {}) {
  const makara = await start(options);
  const [ad, game] = [await makara.addAd(), await makara.addGame({ title: "Korsan" })];
  const send = (method, path) => (headers) => makara.call(method, path, undefined, headers);
  const rows = (query) => makara.sql(query).map(Object.values);
  return {
    makara,
    ad,
    game,
    visit: send("POST", "/tally?visit"),
    play: send("POST", `/tally?game=${game._id}`),
    see: send("POST", `/tally?ad=${ad._id}&slot=home`),
    follow: (query, headers, method = "GET") => send(method, `/go/${ad._id}?slot=home&${query}`)(headers),
    apiPlay: send("POST", `/api/games/${game._id}/view`),
    apiSee: send("GET", "/api/ads/banner"),
    apiClick: send("POST", `/api/ads/${ad._id}/click`),
    counts: () => ({
      ads: rows("select slot, impressions, clicks from ad_days order by slot"),
      site: rows("select visitors, plays, api_plays from site_days"),
      leftOut: Object.fromEntries(rows("select reason, count from left_out_days")),
    }),
  };
}

const countEveryWay = async (site, headers) => [
  ...(await Promise.all(
    [site.visit, site.play, site.see, site.apiPlay, site.apiSee, site.apiClick].map((count) =>
      count(headers),
    ),
  )),
  await site.follow("m=a&seen=1", headers),
];

test("crawlers, previews, prefetches and HEAD get their normal answers, and are left out by reason", async () => {
  const site = await startSite();
  for (const headers of [
    { "User-Agent": GOOGLEBOT },
    { "User-Agent": "WhatsApp/2.23.20.0 A" },
    { ...person(1), "Sec-Purpose": "prefetch;prerender" },
    { ...person(1), Purpose: "prefetch" },
    { ...person(1), "X-Purpose": "preview" },
  ]) {
    const [visit, play, see, apiPlay, apiSee, apiClick, link] = await countEveryWay(site, headers);
    expect([visit, play, see, apiPlay, apiClick].map(({ status }) => status)).toEqual([
      204, 204, 204, 200, 200,
    ]);
    expect(apiSee.body.data._id).toBe(site.ad._id);
    expect(link.headers.get("Location")).toBe(site.ad.href);
  }
  expect((await site.makara.call("HEAD", "/api/ads/banner")).status).toBe(200);
  expect((await site.follow("m=a", person(1), "HEAD")).headers.get("Location")).toBe(site.ad.href);
  expect(site.counts()).toEqual({ ads: [], site: [], leftOut: { crawler: 12, automatic: 20 } });
});

test("curl, node and phones with odd names count, and the API's counts stay apart", async () => {
  const site = await startSite();
  for (const name of ["curl/8.5.0", "node", PHONE.userAgent.replace("SM-A156B", "CUBOT X30")])
    await countEveryWay(site, { "User-Agent": name });
  await site.apiPlay({ "User-Agent": "okhttp/4.12.0" });
  expect(site.counts()).toEqual({
    ads: [
      ["api", 3, 3],
      ["home", 3, 3],
    ],
    site: [[3, 3, 4]],
    leftOut: {},
  });
  expect((await site.makara.admin("GET", "/api/ads")).body.data[0]).toMatchObject({
    impressions: 6,
    clicks: 6,
  });
  expect((await site.makara.admin("GET", `/api/games/${site.game._id}`)).body.data.plays).toBe(7);
});

test("fetching pages and lists counts nothing, nor does a beacon that makes no sense", async () => {
  const { makara, ad, game, counts } = await startSite();
  for (const path of ["/", "/?q=kor", `/game/${game._id}`, "/api/ads", `/api/games/${game._id}`])
    expect((await makara.call("GET", path, undefined, person(1))).status).toBe(200);
  for (const [query, status] of [
    ["", 400],
    [`ad=${ad._id}`, 400],
    [`ad=${ad._id}&slot=api`, 400],
    [`ad=${ad._id}&slot=constructor`, 400],
    ["ad=none&slot=home", 404],
    ["game=none", 404],
  ])
    expect((await makara.call("POST", `/tally?${query}`)).status, query).toBe(status);
  expect(counts()).toEqual({ ads: [], site: [], leftOut: {} });
});

test("a showing has one click, which brings its impression unless that was counted", async () => {
  const site = await startSite();
  const taps = await Promise.all([1, 2, 3].map(() => site.follow("m=a", person(1))));
  expect(taps.map(({ headers }) => headers.get("Location"))).toEqual(Array(3).fill(site.ad.href));
  expect(site.counts()).toMatchObject({ ads: [["home", 1, 1]], leftOut: { repeat: 2 } });

  await site.see(person(1));
  await site.follow("m=b&seen=1", person(1));
  await site.follow("m=a", person(2));
  expect(site.counts()).toEqual({ ads: [["home", 3, 3]], site: [[2, 0, 0]], leftOut: { repeat: 2 } });
});

test.each([
  ["with scripts, on another network", "m=a&s=own", person(2)],
  ["without scripts", "m=a", person(1)],
])("a showing %s has no second click after a restart or midnight", async (_, query, later) => {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const site = await startSite({ folder, now: "2026-03-09T23:50:00+03:00" });
  const tagOf = async () => (await site.makara.call("GET", "/")).headers.get("ETag");
  const tag = await tagOf();
  await site.follow(query, person(1));
  expect(await tagOf()).toBe(tag);
  await site.makara.stop("SIGKILL");

  const restarted = await start({ folder, now: "2026-03-09T23:55:00+03:00" });
  const follow = (query) => restarted.call("GET", `/go/${site.ad._id}?slot=home&${query}`, undefined, later);
  await follow(query);
  await restarted.call("POST", `/tally?ad=${site.ad._id}&slot=home`, undefined, later);
  await restarted.setClock("2026-03-10T00:01:00+03:00");
  await follow(query);
  // Another showing, which was seen before midnight.
  await follow("m=a&s=other&seen=1");
  expect(restarted.sql("select impressions, clicks from ads")).toEqual([{ impressions: 2, clicks: 2 }]);
});

test("an ad never has more clicks than impressions", async () => {
  const site = await startSite({ env: { COUNT_LIMIT: "0" } });
  await Promise.all([site.see(person(1)), site.see(person(2))]);
  await Promise.all(Array.from({ length: 50 }, (_, mark) => site.follow(`seen&m=${mark}`, person(1))));
  expect(site.counts()).toMatchObject({ ads: [["home", 2, 2]], leftOut: { unseen: 48 } });
});

test("an address has a daily ceiling, whatever browsers it names and whichever of its /64 it uses", async () => {
  const site = await startSite({ env: { COUNT_LIMIT: "2" } });
  const report = (headers) => site.makara.call("POST", `/game/${site.game._id}`, "", headers);
  const countAll = (headers, number) =>
    Promise.all([
      site.see(headers),
      site.play(headers),
      site.follow(`seen&s=${number}`, headers),
      report(headers),
    ]);
  const disguised = (number) => ({
    "User-Agent": `Tarayici ${number}`,
    "X-Forwarded-For": `2001:db8:0:1::${number}`,
  });
  await Promise.all([site.see(person(1)), site.see(person(2))]);
  for (let number = 1; number <= 25; number++) await countAll(disguised(number), number);
  expect(site.counts()).toEqual({ ads: [["home", 22, 2]], site: [[22, 20, 0]], leftOut: { ceiling: 33 } });
  expect(site.makara.sql("select broken_reports from games")).toEqual([{ broken_reports: 3 }]);

  await site.see({ ...disguised(1), "X-Forwarded-For": "2001:db8:0:2::1" });
  await site.makara.setClock("2026-03-10T00:00:01+03:00");
  await site.see(disguised(1));
  expect(site.makara.sql("select impressions from ads")).toEqual([{ impressions: 24 }]);
});

test("COUNT_LIMIT holds for each visitor and item, for a minute", async () => {
  const site = await startSite({ env: { COUNT_LIMIT: "3" } });
  await Promise.all(Array.from({ length: 5 }, () => site.see(person(1))));
  await site.play(person(1));
  await site.see(person(2));
  await site.see({ ...person(1), "User-Agent": "Another browser behind the same address" });
  for (const mark of "abcd")
    expect((await site.follow(`m=${mark}&seen=1`, person(1))).headers.get("Location")).toBe(site.ad.href);
  expect(site.counts()).toEqual({ ads: [["home", 5, 3]], site: [[3, 1, 0]], leftOut: { limit: 3 } });

  await site.makara.setClock("2026-03-09T12:05:00+03:00");
  await site.see(person(1));
  expect(site.counts().ads).toEqual([["home", 6, 3]]);
});

test("without a trusted proxy, a forwarded address neither escapes the limit nor makes a visitor", async () => {
  const site = await startSite({ env: { TRUST_PROXY: "0" } });
  await Promise.all(Array.from({ length: 40 }, (_, index) => site.play(person(index))));
  expect(site.counts()).toMatchObject({ site: [[1, 30, 0]], leftOut: { limit: 10 } });
  expect((await (await openDashboard(site.makara)).get()).words).toContain("TRUST_PROXY=1");
});

test.each(["America/Los_Angeles", "Pacific/Kiritimati"])(
  "the day turns at midnight in Istanbul, in %s",
  async (TZ) => {
    const { makara, see, play } = await startSite({ now: "2026-03-09T20:00:00Z", env: { TZ } });
    // Just before and at Istanbul's midnight, and then past UTC's.
    for (const instant of ["2026-03-09T20:59:30Z", "2026-03-09T21:00:00Z", "2026-03-10T00:30:00Z"]) {
      await makara.setClock(instant);
      await Promise.all([see(person(1)), play(person(1))]);
    }
    await makara.setClock("2026-03-10T21:00:00Z");
    const { text } = await makara.call("GET", "/admin/reports.csv?table=days", undefined, {
      Cookie: await makara.signIn(),
    });
    expect(
      readCsv(text)
        .slice(-4)
        .map((row) => [row.Tarih, row.Ziyaretçi, row.Oynanma, row.Gösterim]),
    ).toEqual([
      ["08.03.2026", "0", "0", "0"],
      ["09.03.2026", "1", "1", "1"],
      ["10.03.2026", "1", "2", "2"],
      ["11.03.2026", "0", "0", "0"],
    ]);
  },
);

test("visitors outlast a restart but not their day, with no cookie set and no address kept", async () => {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const site = await startSite({ folder });
  const answers = [...(await countEveryWay(site, person(1))), await site.makara.call("GET", "/")];
  expect(answers.filter(({ headers }) => headers.has("Set-Cookie"))).toEqual([]);
  await site.makara.stop("SIGKILL");

  const files = readdirSync(join(folder, "db")).filter((name) => name.startsWith("makara.sqlite"));
  const kept =
    files.map((name) => readFileSync(join(folder, "db", name), "latin1")).join() + site.makara.output.stderr;
  expect(kept).toContain("Korsan");
  expect(["203.0.113", "SM-A156B"].filter((trace) => kept.includes(trace))).toEqual([]);

  const restarted = await start({ folder });
  for (const number of [1, 2]) await restarted.call("POST", "/tally?visit", undefined, person(number));
  expect(site.counts().site).toEqual([[2, 1, 1]]);
  await restarted.stop();

  const nextDay = await start({ folder, now: "2026-03-10T00:10:00+03:00" });
  const traces = () => nextDay.sql("select day from visitor_salts union all select day from visitor_hashes");
  await expect.poll(traces, { timeout: 20_000 }).toEqual([]);
  expect(site.counts().site).toEqual([[2, 1, 1]]);
});
