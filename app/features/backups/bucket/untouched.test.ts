import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { createAd } from "~/features/ads/ads.server";
import { createCategory } from "~/features/games/categories/categories.server";
import { GAME } from "~/features/games/game";
import { addStarterGames } from "~/features/games/starters.server";
import { createGame, updateGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { createPage } from "~/features/pages/store.server";
import { changeSite } from "~/features/settings/site.server";
import { deleteItems } from "~/features/trash/trash.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { isUntouched } from "./untouched.server";

let sqlite;

const ADDRESS = "https://example.com/";
const addGame = () => createGame(COMMAND, { title: "Nar", coverUrl: ADDRESS, iframeUrl: ADDRESS });

beforeEach(async () => {
  applySettings({});
  sqlite = openDatabase(":memory:");
  await migrate();
});

test.each(
  Object.entries({
    "a new game": addGame,
    "an edit": () => updateGame(COMMAND, "sweet-bonanza", { description: "Tatlı" }),
    "a deletion": () => deleteItems(COMMAND, GAME, ["sweet-bonanza"]),
    "a page": () => createPage(COMMAND, { title: "Nar", article: "Nar" }),
    "an ad": () => createAd(COMMAND, { name: "Nar", href: ADDRESS, imageUrl: ADDRESS, adType: "square" }),
    "an article": () => updateGame(COMMAND, "sweet-bonanza", { article: "Tatlı" }),
    "the site's name": () => changeSite(COMMAND, () => ({ name: "Nar" })),
    "more than a week of visitors": () =>
      [1, 2, 3, 4, 5, 6, 7, 8].map((day) =>
        sqlite.exec(`insert into site_days values ('2027-01-0${day}', 1, 0, 0)`),
      ),
    "a new order of the favourites": () =>
      sqlite.exec("update games set favorite_place = seq where is_favorite"),
  }),
)("%s is work, even when history has been purged", async (_name, work) => {
  await addStarterGames();
  sqlite.exec("update games set plays = 5");
  expect(await isUntouched()).toBe(true);
  await work();
  sqlite.exec("delete from history_items; delete from history");
  expect(await isUntouched()).toBe(false);
});

test("without the starter games, the first game is work", async () => {
  expect(await isUntouched()).toBe(true);
  await addGame();
  expect(await isUntouched()).toBe(false);
});

test("a new category is work", async () => {
  await createCategory(COMMAND, { name: "Nar" });
  expect(await isUntouched()).toBe(false);
});
