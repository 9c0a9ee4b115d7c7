import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { CATALOGUE } from "~/features/catalogue/catalogue.server";
import { changeGame, createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { fold } from "~/lib/input/fold";
import { categoryHeading } from "~/features/articles/seo";
import { getShownCategories } from "~/features/games/visible-games.server";
import { linesOf } from "./GameTile";
import { getListing } from "./listing.server";
import { similarGames } from "./related.server";

const ids = new Map();

beforeAll(async () => {
  openDatabase(":memory:");
  await migrate();
  for (const { title } of [...CATALOGUE, { title: "Markalı™" }]) {
    const game = await createGame(COMMAND, {
      title,
      coverUrl: "/images/a.webp",
      iframeUrl: "https://example.com/",
    });
    ids.set(title, game._id);
  }
});

async function found(term, after = "") {
  const { tiles, next } = await getListing({ term, sort: "newest", after });
  return [...tiles.map(({ title }) => title), ...(next ? await found(term, next) : [])];
}

test.each([
  ["big bass bonanza", "Big Bass Bonanza"],
  ["jokers jewels", "Joker's Jewels"],
  ["dog house", "The Dog House"],
  ["olympus gates", "Gates of Olympus"],
  ...[
    "sweet-bonanza",
    "sweet bonanza.",
    "sweetbonanza",
    "Bonanza, Sweet",
    "sweet bonanza de",
    "sweet bonanza'yı oyna",
    "sweet bonanza nasıl oynanır",
    "sweet bonanza demo oyna",
    "ücretsiz sweet bonanza slot",
  ].map((term) => [term, "Sweet Bonanza"]),
])("%s finds %s first", async (term, title) => expect(fold((await found(term))[0])).toBe(fold(title)));

test("a sign alone finds only the titles that have it", async () => {
  expect(await found("™")).toEqual(["Markalı™"]);
  expect(await found("!?*")).toEqual([]);
});

test("a search for no game in particular suggests some", async () =>
  expect((await getListing({ term: "slot oyunları", sort: "newest", after: "" })).suggestions).toHaveLength(
    6,
  ));

test("a category's own heading finds its games, also while it is being typed", async () => {
  for (const { name, games } of await getShownCategories())
    for (const term of [categoryHeading(name), `${name} slotl`])
      expect(await found(term), term).toEqual(expect.arrayContaining(games.map(({ title }) => title)));
});

test("any nickname finds its game, and a slip in one or in a category's name gets suggestions", async () => {
  await changeGame(COMMAND, ids.get("Wolf Gold"), () => ({ nicknames: ["ve", "🍭🍭", "dede", "demo"] }));
  for (const term of ["VE", "🍭🍭", "dede", "demo"]) expect(await found(term), term).toContain("Wolf Gold");
  const suggested = async (term) =>
    (await getListing({ term, sort: "newest", after: "" })).suggestions.map(({ title }) => title);
  expect(await suggested("dedee")).toContain("Wolf Gold");
  for (const [slip, name] of [
    ["şekr", "şeker"],
    ["mitolji", "mitoloji"],
  ])
    expect(await found(name)).toEqual(expect.arrayContaining([(await suggested(slip))[0]]));
});

test("every game is the first result for its own title", async () => {
  for (const { title } of CATALOGUE) expect((await found(title))[0]).toBe(title);
});

test("paging through a search gives every substring match, once", async () => {
  const piece = fc
    .tuple(fc.constantFrom(...CATALOGUE), fc.nat(6), fc.integer({ min: 2, max: 9 }))
    .map(([{ key }, start, length]) => key.slice(start, start + length).trim())
    .filter(Boolean);
  const property = fc.asyncProperty(piece, async (term) => {
    const titles = await found(term);
    expect(titles.filter((title) => fold(title).includes(term)).sort()).toEqual(
      [...ids.keys()].filter((title) => fold(title).includes(term)).sort(),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("similar games have two of a series, and four others", async () => {
  const titles = (await similarGames(ids.get("Big Bass Bonanza"))).map(({ title }) => title);
  expect([titles.length, titles.filter((title) => title.includes("Bass")).length]).toEqual([6, 2]);
});

test("a tile's lines are its whole title", () => {
  for (const { title } of CATALOGUE) expect(linesOf(title).join("")).toBe(title);
});
