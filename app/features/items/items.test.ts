// Makes up values from the declarations, so a new field is covered without a new test.
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { AD } from "~/features/ads/ad";
import { createAd, getAd, updateAd } from "~/features/ads/ads.server";
import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import { changeCampaign, createCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { changeCategory, createCategory, getCategory } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { GAME } from "~/features/games/game";
import { getGame } from "~/features/games/games.server";
import { createGame, updateGame } from "~/features/games/store.server";
import { getVisibleGames } from "~/features/games/visible-games.server";
import { COMMAND } from "~/features/history/history";
import { PAGE } from "~/features/pages/page";
import { getPage } from "~/features/pages/pages.server";
import { changePage, createPage } from "~/features/pages/store.server";
import { exportGames } from "~/features/transfer/export.server";
import { applyImport, planImport } from "~/features/transfer/import.server";
import { readGameFile } from "~/features/transfer/read-file.server";
import { writeWorkbook } from "~/features/transfer/write-workbook.server";
import { addDays, startOfDay } from "~/lib/input/days";
import { valuesIn } from "~/lib/input/form";
import { invalidateAll } from "~/lib/runtime/cache.server";
import { mapFields } from "./fields";
import { asTyped, inputOf, readersOf } from "./form";

let sqlite;

const RUNS = { seed: 7, numRuns: 25 };

const word = fc.stringMatching(/^[a-zçğış][a-zçğış0-9]{2,8}$/).map((text) => `z${text}`);
const words = (separator) => fc.array(word, { minLength: 1, maxLength: 3 }).map((all) => all.join(separator));
const midnight = (first, last) =>
  fc
    .integer({ min: first, max: last })
    .map((days) => new Date(startOfDay(addDays("2040-01-01", days))).toISOString());

const VALUES_OF_TYPE = {
  flag: () => fc.boolean(),
  name: () => words(" "),
  line: () => words(" "),
  text: () => words("\n"),
  article: () => words("\n\n"),
  address: () => word.map((path) => `https://games.example/${path}`),
  picture: () => word.map((name) => `/images/${name}.webp`),
  wholeNumber: ({ min, max }) => fc.integer({ min, max }),
  percent: ({ min }) => fc.integer({ min: min * 100, max: 10_000 }).map((hundredths) => hundredths / 100),
  price: () => fc.integer({ min: 0, max: 5_000_000 }).map((kurus) => kurus / 100),
  month: () => fc.constantFrom("2019", "2023-07", "2026-12"),
  instant: ({ isEnd }) => (isEnd ? midnight(50, 99) : midnight(0, 49)),
  choice: ({ choices }) => fc.constantFrom(...Object.keys(choices)),
  choices: ({ choices }) => fc.subarray(Object.keys(choices), { minLength: 1 }),
  names: () => fc.uniqueArray(word, { maxLength: 3 }),
  id: () => fc.constant(null),
  ids: () => fc.subarray(["klasik", "meyve", "seker"]),
  oldAddresses: () =>
    fc.uniqueArray(
      fc.nat(99).map((number) => `/eski-${number}`),
      { maxLength: 3 },
    ),
};

function valuesOf({ fields }) {
  const valueOf = (field) => {
    const own = VALUES_OF_TYPE[field.type](field);
    return "default" in field ? fc.oneof(own, own, fc.constant(field.default)) : own;
  };
  // The two rules that tie one field to another.
  return fc
    .record(mapFields(fields, valueOf))
    .filter(
      (item) =>
        !(item.isSplash && item.adType === "horizontal") && !(item.sharePercent && item.goalImpressions),
    );
}

const KINDS = [
  {
    type: GAME,
    add: async (input) => (await createGame(COMMAND, input))._id,
    edit: (id, input) => updateGame(COMMAND, id, input),
    get: (id) => getGame(id, { withHidden: true }),
  },
  {
    type: CATEGORY,
    add: (input) => createCategory(COMMAND, input),
    edit: (id, input) => changeCategory(COMMAND, id, () => input),
    get: getCategory,
  },
  {
    type: PAGE,
    add: async (input) => (await createPage(COMMAND, input))._id,
    edit: (id, input) => changePage(COMMAND, id, () => input),
    get: getPage,
  },
  {
    type: AD,
    add: async (input) => (await createAd(COMMAND, input))._id,
    edit: (id, input) => updateAd(COMMAND, id, input),
    get: getAd,
  },
  {
    type: CAMPAIGN,
    add: async (input) => (await createCampaign(COMMAND, input))._id,
    edit: (id, input) => changeCampaign(COMMAND, id, () => input),
    get: getCampaign,
  },
];

function clear() {
  sqlite.exec(`delete from games; delete from pages; delete from ads; delete from campaigns; delete from history;
    delete from old_addresses; delete from categories where slug like 'z%'`);
  invalidateAll();
}

beforeEach(async () => {
  sqlite = openDatabase(":memory:");
  await migrate();
});

const check = (...args) => fc.assert(fc.asyncProperty(...args).beforeEach(clear), RUNS);

describe.each(KINDS)("each field of a $type.kind", ({ type, add, edit, get }) => {
  const fieldsOf = (item) => mapFields(type.fields, (_, name) => item[name]);

  test("is stored as it was given, and history has exactly what changed", () =>
    check(valuesOf(type), valuesOf(type), async (first, second) => {
      const id = await add(first);
      expect(fieldsOf(await get(id))).toEqual({ ...first });
      await edit(id, second);
      expect(fieldsOf(await get(id))).toEqual({ ...second });

      const recorded = sqlite
        .prepare("select fields from history_items where action = 'changed'")
        .pluck()
        .get();
      const changed = Object.keys(first).filter((name) => String(first[name]) !== String(second[name]));
      expect(JSON.parse(recorded ?? "[]")).toEqual(
        changed.map((name) => ({ name, from: first[name], to: second[name] })),
      );
    }));

  test("has its default when it isn't given, or else is asked for by its label", () =>
    check(valuesOf(type), async (values) => {
      const required = Object.entries(type.fields).filter(([, field]) => field.isRequired);
      const id = await add(Object.fromEntries(required.map(([name]) => [name, values[name]])));
      expect(fieldsOf(await get(id))).toEqual(
        mapFields(type.fields, (field, name) => (field.isRequired ? values[name] : field.default)),
      );
      const { fields } = await add({}).catch((error) => error);
      expect(Object.keys(fields)).toEqual(required.map(([name]) => name));
    }));

  test("comes through its form unchanged", () =>
    check(valuesOf(type), async (values) => {
      const sent = valuesIn(readersOf(type.fields), asTyped(type.fields, values));
      expect(fieldsOf(await get(await add(inputOf(type.fields, sent))))).toEqual({ ...values });
    }));
});

test.each([
  ["CSV", () => buffer(exportGames())],
  ["a workbook", async () => buffer(await writeWorkbook())],
])("each field of a game comes back from an export to %s", (_, exportAll) =>
  check(valuesOf(GAME), async (values) => {
    const { _id } = await createGame(COMMAND, values);
    const file = await readGameFile(await exportAll());
    clear();
    await applyImport(COMMAND, await planImport(file, { update: false }), { skipBad: false });
    expect(await getGame(_id, { withHidden: true })).toMatchObject({ ...values });
  }),
);

test("the visible games in memory are never stale, whichever one field of a game changes", () =>
  check(valuesOf(GAME), valuesOf(GAME), async (first, second) => {
    const { _id } = await createGame(COMMAND, { ...first, isHidden: false });
    for (const name of Object.keys(second).reverse()) {
      await getVisibleGames();
      await updateGame(COMMAND, _id, { [name]: second[name] });
      const kept = await getVisibleGames();
      invalidateAll();
      expect(kept).toEqual(await getVisibleGames());
    }
  }));
