import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { CATALOGUE } from "~/features/catalogue/catalogue.server";
import { GAME } from "~/features/games/game";
import { changeGame, createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { deleteItems } from "~/features/trash/trash.server";
import { fold } from "~/lib/input/fold";
import { categoryHeading } from "~/features/articles/seo";
import { getShownCategories } from "~/features/games/visible-games.server";
import { linesOf } from "./GameTile";
import { getListing } from "./listing.server";
import { similarGames } from "./related.server";

const ids = new Map();
const OTHER_GAME = { title: "Sweet Lokum", provider: "Başka Stüdyo" };

beforeAll(async () => {
  openDatabase(":memory:");
  await migrate();
  for (const { title, provider } of [...CATALOGUE, { title: "Markalı™" }, OTHER_GAME]) {
    const game = await createGame(COMMAND, {
      title,
      ...(provider && { provider }),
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

const search = (term) => getListing({ term, sort: "newest", after: "" });
const titlesOf = (games) => games.map(({ title }) => title);
const suggested = async (term) => titlesOf((await search(term)).suggestions);

test.each([
  ["the dog house megawais", "The Dog House Megaways"],
  ["suger rush", "Sugar Rush"],
  ["şugar raş", "Sugar Rush"],
  ["geyts of olimpos", "Gates of Olympus"],
  ["gates of olim", "Gates of Olympus"],
  ["starlayt prenses", "Starlight Princess"],
  ["free spins", "Finger Lick'n Free Spins"],
  ["big bass bonanza", "Big Bass Bonanza"],
  ["jokers jewels", "Joker's Jewels"],
  ["dog house", "The Dog House"],
  ["olympus gates", "Gates of Olympus"],
  ...[
    "svit bonanza",
    "svitbonanza demo",
    "sweetbonanzademo",
    "sweet bonanza hilesi",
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

test.each([
  ["mısır temalı slotlar", "antik-misir"],
  ["hayvanlı", "hayvanlar"],
  ["uzakdoğu", "uzak-dogu"],
  ["balıkçı oyunları", "balik-avi"],
  ["vahşibatı slotları", "vahsi-bati"],
  ["meyveli", "meyve"],
])("%s finds the category %s and nothing else", async (term, wanted) => {
  const { games } = (await getShownCategories()).find(({ slug }) => slug === wanted);
  expect((await found(term)).sort()).toEqual(titlesOf(games).sort());
});

test("a provider's name finds its games, and another word narrows them", async () => {
  for (const term of ["pragmatic", "pragmatic play", "pragmatik oyunları"])
    expect((await search(term)).total, term).toBe(CATALOGUE.length);
  const sweet = titlesOf(CATALOGUE).filter((title) => title.includes("Sweet"));
  expect((await found("pragmatic sweet")).sort()).toEqual(sweet.sort());
  expect(await found("başka sweet")).toEqual([OTHER_GAME.title]);
});

test("'demo oyna' isn't Demon Pots, though 'demo' is in that title", async () => {
  expect([...(await found("demo oyna")), ...(await suggested("demo oyna"))]).not.toContain("Demon Pots");
  expect(await found("demo")).toContain("Demon Pots");
});

test("the results stay while 'demo oyna' is being typed", async () => {
  for (let length = 1; length <= 9; length++)
    expect(await found(`sugar rush ${"demo oyna".slice(0, length)}`)).toEqual(await found("sugar rush"));
});

test("a term that matches isn't padded with near misses", async () =>
  expect(await search("fire hot 20")).toMatchObject({ total: 1, suggestions: [] }));

test.each(["asdfgh", "aviator", "blackjack", "king kong", "book of dead", "book of ra", "ab ".repeat(40)])(
  "%s finds nothing",
  async (term) => expect(await found(term)).toEqual([]),
);

test("another number is another game, and so is only suggested", async () => {
  expect(await found("1000")).not.toContain("Fire Hot 100");
  expect(await found("fire hot 1000")).toEqual([]);
  expect((await suggested("fire hot 1000"))[0]).toBe("Fire Hot 100");
});

test("one slip in a title still finds that game", async () => {
  const keys = new Set(CATALOGUE.map(({ key }) => key));
  const chances = fc.sample(fc.tuple(fc.nat(), fc.constantFrom(..."abcçdefgğhıijklmnoöpqrsştuüvwxyz0125")), {
    seed: 1,
    numRuns: CATALOGUE.length,
    unbiased: true,
  });
  const missed = [];
  for (const [index, { title }] of CATALOGUE.entries()) {
    const [number, other] = chances[index];
    const at = number % (title.length - 1);
    const [letter, next] = title.slice(at);
    const [dropped, doubled, swapped, changed] = [next, letter + letter + next, next + letter, other + next];
    for (const pair of [dropped, doubled, swapped, changed]) {
      const term = (title.slice(0, at) + pair + title.slice(at + 2)).trim();
      if (keys.has(fold(term))) continue;
      const { tiles, suggestions } = await search(term);
      if (!titlesOf([...tiles.slice(0, 3), ...suggestions.slice(0, 3)]).includes(title)) missed.push(term);
    }
  }
  expect(missed).toEqual([]);
});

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

test("paging goes on from the same place when the page's last game is deleted", async () => {
  for (const term of ["fortun", "mücevherli", "megavays"]) {
    const all = await found(term);
    const { tiles, next } = await search(term);
    await deleteItems(COMMAND, GAME, [tiles.at(-1).id]);
    expect([...titlesOf(tiles), ...(await found(term, next))], term).toEqual(all);
  }
});

test("similar games have two of a series, and four others", async () => {
  const titles = (await similarGames(ids.get("Big Bass Bonanza"))).map(({ title }) => title);
  expect([titles.length, titles.filter((title) => title.includes("Bass")).length]).toEqual([6, 2]);
});

test("a tile's lines are its whole title", () => {
  for (const { title } of CATALOGUE) expect(linesOf(title).join("")).toBe(title);
});
