import fc from "fast-check";
import { setImmediate as nextTurn } from "node:timers/promises";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { CATALOGUE, SYMBOL_PATTERN } from "~/features/catalogue/catalogue.server";
import { GAME } from "~/features/games/game";
import { addStarterGames } from "~/features/games/starters.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { deleteItems } from "~/features/trash/trash.server";
import { invalidateAll } from "~/lib/runtime/cache.server";
import { SORTS } from "./grid-view";
import { favoriteTiles, getListing } from "./listing.server";

let sqlite;

const add = (title) =>
  createGame(COMMAND, { title, coverUrl: "/images/a.webp", iframeUrl: "https://example.com/" });
const search = (term) => getListing({ term, sort: "newest", after: "" });

async function freshDatabase() {
  sqlite = openDatabase(":memory:");
  await migrate();
  invalidateAll();
}
beforeEach(freshDatabase);

test("the catalogue has 668 games, A–Z, and no title or symbol twice", () => {
  const keys = CATALOGUE.map(({ key }) => key);
  expect(keys).toEqual(keys.toSorted());
  expect(new Set(keys).size).toBe(668);
  expect(
    new Set(CATALOGUE.map(({ symbol }) => symbol).filter((symbol) => SYMBOL_PATTERN.test(symbol))).size,
  ).toBe(668);
});

test("favourites have their own row, and only the newest order leaves them out", async () => {
  await addStarterGames();
  expect(await favoriteTiles()).toHaveLength(6);
  expect((await search("")).total).toBe(18);
  for (const sort of ["played", "az"])
    expect((await getListing({ term: "", sort, after: "" })).total).toBe(24);
  expect((await search("DOG  house")).tiles.map(({ title }) => title)).toEqual([
    "The Dog House",
    "The Dog House Megaways",
  ]);
  expect((await search("%")).total).toBe(0);
});

test.each([
  ["bonanca", "Sweet Bonanza"],
  ["olimpus", "Gates of Olympus"],
  ["wlof", "Wolf Gold"],
  ["qqqqqq", undefined],
])("%s suggests %s", async (term, title) => {
  await addStarterGames();
  expect((await search(term)).suggestions[0]?.title).toBe(title);
});

test("paging neither repeats nor skips a game while others are added, deleted and played", async () => {
  const event = fc.record({ kind: fc.constantFrom("add", "delete", "play"), index: fc.nat(39) });
  const eventsBetweenPages = fc.array(fc.array(event, { maxLength: 6 }), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(...SORTS), eventsBetweenPages, async (sort, rounds) => {
    await freshDatabase();
    const ids = [];
    for (let index = 0; index < 40; index++) ids.push((await add(`${"ÇcZİıÖ"[index % 6]} ${index}`))._id);
    const staying = new Set(ids);
    const seen = [];
    let after = "";
    let added = 0;
    do {
      const { tiles, next } = await getListing({ term: "", sort, after });
      seen.push(...tiles.map(({ id }) => id));
      after = next;
      for (const { kind, index } of rounds.pop() ?? []) {
        if (kind === "add") await add(`D ${added++}`);
        if (kind === "play")
          sqlite.prepare("update games set plays = plays + 5 where id = ?").run(ids[index]);
        if (kind === "delete" && staying.delete(ids[index])) await deleteItems(COMMAND, GAME, [ids[index]]);
      }
    } while (after);
    expect(seen.filter((id) => staying.has(id)).sort()).toEqual([...staying].sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

const addNumbered = (count) =>
  sqlite.exec(`with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${count})
    insert into games (id, title, title_key, batch, created_at, updated_at) select n, n, n, 1, 0, 0 from numbers`);

test("a deleted game is suggested no more on the very next request, however slow the machine is", async () => {
  addNumbered(5000);
  const { _id } = await add("Korsan");
  const suggested = async () => (await search("korsn")).suggestions.map(({ id }) => id);
  expect(await suggested()).toEqual([_id]);
  await deleteItems(COMMAND, GAME, [_id]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const timePassed = nextTurn().then(() => vi.advanceTimersByTime(1000));
  expect(await suggested()).toEqual([]);
  await timePassed;
});

test("a very large library is listed whole, and ranked again each minute", async () => {
  // With real timers, a slow machine would get the previous library while this one loads.
  vi.useFakeTimers({
    now: Date.parse("2026-03-09T09:00:00Z"),
    toFake: ["Date", "setTimeout", "clearTimeout"],
  });
  onTestFinished(() => vi.useRealTimers());
  addNumbered(12_500);
  async function mostPlayed() {
    const { tiles, total } = await getListing({ term: "", sort: "played", after: "" });
    return [tiles[0].id, total];
  }
  expect(await mostPlayed()).toEqual(["1", 12_500]);
  sqlite.exec("update games set plays = 1 where id = '12500'");
  expect(await mostPlayed()).toEqual(["1", 12_500]);
  vi.setSystemTime(Date.now() + 60_000);
  expect(await mostPlayed()).toEqual(["12500", 12_500]);
});
