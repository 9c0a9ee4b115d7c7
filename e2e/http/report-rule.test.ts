// The rule: whatever the period and the narrowing, a report's figures are the plain sums of what was counted.
import fc from "fast-check";
import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { newFolder, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { tableIn, totalsIn } from "../support/reports.js";

const TODAY = "2026-09-20";
const DAYS = 200;
const dayAt = (daysAgo) => new Date(Date.parse(TODAY) - daysAgo * 86_400_000).toISOString().slice(0, 10);
const number = (value) => value.toLocaleString("tr");

const SOURCES = { "": "Doğrudan", Google: "Google", "a.example": "a.example", "a.example b": "a.example b" };
const PAGES = { "/": "Ana sayfa", "/game/wolf-gold": "Wolf Gold", "/kategori/seker": "Kategori: Şeker" };
const GAMES = { "wolf-gold": "Wolf Gold", "sugar-rush": "Sugar Rush" };

const [visits] = fc.sample(
  fc.array(
    fc.record({
      daysAgo: fc.nat(DAYS),
      source: fc.constantFrom(...Object.keys(SOURCES)),
      landing: fc.constantFrom(...Object.keys(PAGES)),
      game: fc.constantFrom(...Object.keys(GAMES)),
    }),
    { minLength: 3000, maxLength: 3000 },
  ),
  { seed: 37, numRuns: 1 },
);
const firstCounted = Math.max(...visits.map(({ daysAgo }) => daysAgo));

function store(makara, adId) {
  const rows = JSON.stringify(visits.map((visit) => ({ ...visit, day: dayAt(visit.daysAgo) })));
  const insert = (table, columns, groups) =>
    makara.sql(
      `insert into ${table} select ${columns} from (select value ->> 'day' as day, value ->> 'source' as source,
      value ->> 'landing' as landing, value ->> 'game' as game from json_each(?)) group by ${groups}`,
      rows,
    );
  insert("site_days", "day, count(*), count(*), 0", "1");
  insert("game_days", "day, game, count(*), 0", "1, 2");
  insert("ad_days", `day, '${adId}', 'home', 2 * count(*), count(*)`, "1");
  const ownList = "|| iif(source like 'a.%', '', ':' || source)";
  for (const [kind, name] of [
    ["'source'", "source"],
    ["'landing'", "landing"],
    [`'sourceLanding' ${ownList}`, "source || char(10) || landing"],
    [`'sourceGame' ${ownList}`, "source || char(10) || game"],
  ])
    insert("audience_days", `day, ${kind}, ${name}, count(*), 0`, "1, 2, 3");
}

const folder = newFolder();
let makara, panel;
beforeAll(async () => {
  const now = `${TODAY}T12:00:00+03:00`;
  const first = await startMakara({ folder, now });
  store(first, (await first.addAd({ name: "Kahve" }))._id);
  await first.stop();
  // The start's chores store the sums of past days, and then take a backup.
  makara = await startMakara({ folder, now });
  await vi.waitUntil(() => makara.output.stderr.includes("daily backup"), { timeout: 60_000 });
  panel = await openDashboard(makara);
}, 90_000);
afterAll(async () => {
  await makara.stop();
  rmSync(folder, { recursive: true, force: true });
});

function changeOf(shown, now, before) {
  if (now < (shown * 2) / 3) return "";
  if (before === 0) return now === 0 ? "" : "Önce 0";
  const percent = Math.round((100 * Math.abs(now - before)) / before);
  return percent === 0 ? "Aynı" : `${now > before ? "▲" : "▼"}\u00a0%${number(percent)}`;
}

/** Each name's label, count and change, for the days from `oldest` to `newest` days ago. */
function model(some, key, labels, oldest, newest) {
  const length = oldest - newest + 1;
  const days = Array.from({ length }, (_, index) => newest + index);
  const compared = oldest + length < firstCounted ? days.filter((daysAgo) => daysAgo > 0) : [];
  const countOf = (name, wanted) =>
    some.filter((one) => one[key] === name && wanted.includes(one.daysAgo)).length;
  const earlier = compared.map((daysAgo) => daysAgo + length);
  return Object.entries(labels)
    .filter(([name]) => countOf(name, days) > 0)
    .map(([name, label]) => [
      label,
      number(countOf(name, days)),
      ...(compared.length > 0
        ? [changeOf(countOf(name, days), countOf(name, compared), countOf(name, earlier))]
        : []),
    ])
    .sort();
}

async function expectPlainSums(newest, oldest, narrowing) {
  const [key, name] = narrowing;
  const period = `from=${dayAt(oldest)}&to=${dayAt(newest)}`;
  const count = (some) => some.filter(({ daysAgo }) => daysAgo >= newest && daysAgo <= oldest).length;
  function expectList(html, title, some, by, labels) {
    const rows = model(some, by, labels, oldest, newest);
    const shown = tableIn(html, title).map((row) => row.slice(0, rows[0]?.length));
    expect(shown.sort()).toEqual(rows);
  }

  const site = (await panel.get(`/admin/reports?${period}`)).text;
  const all = count(visits);
  expect(totalsIn(site).slice(0, 4)).toEqual([all, all, 2 * all, all].map(number));
  expectList(site, "Kaynaklar", visits, "source", SOURCES);
  expectList(site, "Oyunlar", visits, "game", GAMES);
  expect(tableIn(site, "Reklamlar").map((row) => row[1])).toEqual(all > 0 ? [number(2 * all)] : []);

  const own = visits.filter((visit) => visit[key] === name);
  const narrowed = (await panel.get(`/admin/reports?${period}&only=${key}:${encodeURIComponent(name)}`)).text;
  expect(totalsIn(narrowed)[0]).toBe(number(count(own)));
  if (key === "source") expectList(narrowed, "Giriş Sayfaları", own, "landing", PAGES);
  else expectList(narrowed, "Kaynaklar", own, "source", SOURCES);
}

const NARROWINGS = Object.entries({ source: SOURCES, landing: PAGES, game: GAMES }).flatMap(([key, names]) =>
  Object.keys(names).map((name) => [key, name]),
);

test("every period and narrowing gives the plain sums, from stored spans and single days alike", async () => {
  expect(
    makara.sql("select 1 from span_sums where julianday(last_day) - julianday(first_day) = 63"),
  ).not.toEqual([]);
  await fc.assert(
    fc.asyncProperty(
      fc.nat(40),
      fc.oneof(fc.nat(75), fc.nat(200)),
      fc.constantFrom(...NARROWINGS),
      (newest, more, narrowing) => expectPlainSums(newest, newest + more, narrowing),
    ),
    { seed: 37, numRuns: 40 },
  );
});

test("a list that is too long to read twice has the same changes", async () => {
  const games = async () =>
    tableIn((await panel.get("/admin/reports?list=games")).text, "Oyunlar").slice(0, 2);
  const before = await games();
  makara.sql(
    `insert into game_days with recursive n(i) as (select 1 union all select i + 1 from n where i < 1000)
    select ?, 'gone-' || i, 1, 0 from n`,
    TODAY,
  );
  expect(await games()).toEqual(before);
  expect(before.map((row) => row[2])).toEqual([expect.stringContaining("%"), expect.stringContaining("%")]);
  makara.sql("delete from game_days where game_id like 'gone-%'");
});

test("a whole list is paged and searched, however the term is typed", async () => {
  const rows = async (query, title) => tableIn((await panel.get(`/admin/reports?${query}`)).text, title);
  expect((await rows("list=landing&q=SEKER", "Giriş Sayfaları")).map(([name]) => name)).toEqual([
    "Kategori: Şeker",
  ]);
  const days = await rows("range=year&list=days&page=2", "Günler");
  expect([days.length, days[0][0]]).toEqual([30, "21.08.2026"]);
});

test("days from before pairs were kept say so, and their visits are the list's rest", async () => {
  makara.sql("insert into server_state values ('lastDayWithoutPairs', json_quote(?))", dayAt(3));
  makara.sql(
    "update audience_days set kind = kind || 'Gone' where kind = 'sourceLanding:Google' and day <= ?",
    dayAt(3),
  );
  const { text, words } = await panel.get("/admin/reports?range=7d&only=source:Google");
  const lacking = visits.filter(({ source, daysAgo }) => source === "Google" && daysAgo >= 3 && daysAgo < 7);
  expect(tableIn(text, "Giriş Sayfaları").at(-1).slice(0, 2)).toEqual(["Diğer", String(lacking.length)]);
  expect(words).toContain("17.09.2026 günü ve öncesinde bu ayrım tutulmuyordu");
  expect((await panel.get("/admin/reports?range=yesterday&only=source:Google")).words).not.toContain(
    "tutulmuyordu",
  );
  makara.sql("update audience_days set kind = replace(kind, 'Gone', '')");
  makara.sql("delete from server_state where name = 'lastDayWithoutPairs'");
});

test("a count on a summed day, after the clock was set back, is in the report", async () => {
  const plays = async () =>
    (await panel.get("/admin/reports.csv?table=games&from=2026-01-01&to=2026-09-20")).text;
  expect(await plays()).not.toContain("Fruit Party");
  await makara.setClock(`${dayAt(50)}T12:00:00+03:00`);
  await makara.call("POST", "/tally?game=fruit-party");
  await makara.setClock(`${TODAY}T12:30:00+03:00`);
  expect(await plays()).toContain("Fruit Party;1;0");
});
