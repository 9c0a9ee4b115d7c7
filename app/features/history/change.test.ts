import { beforeEach, describe, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { db, openDatabase } from "~db/store";
import { createAd } from "~/features/ads/ads.server";
import { getLineup } from "~/features/ads/delivery.server";
import { record } from "~/features/counts/ledger.server";
import { GAME } from "~/features/games/game";
import { createGame, updateGame } from "~/features/games/store.server";
import { getVisibleGames } from "~/features/games/visible-games.server";
import { loadGamePage, loadHomePage } from "~/features/portal/pages.server";
import { changeSite, getSite } from "~/features/settings/site.server";
import { deleteItems } from "~/features/trash/trash.server";
import { DEPENDS_ON_HEADER } from "~/lib/http/sharing.server";
import { Freshness, invalidateAll } from "~/lib/runtime/cache.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { change, onTask } from "./change.server";
import { COMMAND } from "./history";

let sqlite;

const AYSE = { via: "panel", admin: { id: "1", username: "ayşe", role: "owner" } };
const PROVIDER = "https://demogamesfree.pragmaticplay.net/oyun";
const addGame = (title, actor = AYSE) =>
  createGame(actor, { title, coverUrl: "/images/a.webp", iframeUrl: PROVIDER });
const addAd = (fields) =>
  createAd(AYSE, {
    name: "Kahve",
    href: PROVIDER,
    imageUrl: "/images/a.webp",
    adType: "horizontal",
    ...fields,
  });
const rows = (query) => sqlite.prepare(query).all();
const recorded = () =>
  rows("select * from history join history_items on entry_id = id order by history_items.seq").map((row) => ({
    ...row,
    fields: JSON.parse(row.fields),
  }));

beforeEach(async () => {
  applySettings({});
  sqlite = openDatabase(":memory:");
  await migrate();
  invalidateAll();
});

describe("a change", () => {
  test("is recorded with its actor and the fields that differ, and one that changes nothing is not", async () => {
    const game = await addGame("Eski", COMMAND);
    await updateGame(AYSE, game._id, { ...game, title: "Yeni" });
    await updateGame(AYSE, game._id, { title: "Yeni" });
    await deleteItems({ ...AYSE, via: "api" }, GAME, [game._id]);
    expect(recorded()).toMatchObject([
      { admin_name: null, via: "command", kind: "game", item_id: game._id, action: "added" },
      {
        admin_name: "ayşe",
        via: "panel",
        action: "changed",
        fields: [{ name: "title", from: "Eski", to: "Yeni" }],
      },
      { admin_name: "ayşe", via: "api", action: "deleted", name: "Yeni" },
    ]);
  });

  test("of a task shares one entry with the task's others", async () => {
    const job = onTask(AYSE, "bulkAdd");
    for (const title of ["Bir", "İki"]) await addGame(title, job);
    expect(rows("select admin_name, task from history")).toEqual([{ admin_name: "ayşe", task: "bulkAdd" }]);
    expect(recorded().map(({ name }) => name)).toEqual(["Bir", "İki"]);
  });

  test("that can't be recorded isn't made", async () => {
    sqlite.exec(
      "create trigger stop before insert on history_items begin select raise(abort, 'stopped'); end",
    );
    await expect(addGame("Yarım")).rejects.toThrow("stopped");
    expect([rows("select * from games"), rows("select * from history")]).toEqual([[], []]);
  });

  test("writes only what was asked, so an alternate host isn't stored along with it", async () => {
    const { _id } = await addGame("Eski");
    applySettings({ GAME_HOST: "games.example.com" });
    const shown = await updateGame(AYSE, _id, { isFavorite: true });
    await updateGame(AYSE, _id, { ...shown, description: "Geri gönderildi" });
    expect(shown.iframeUrl).toBe("https://games.example.com/oyun");
    expect(rows("select iframe_url from games")).toEqual([{ iframe_url: PROVIDER }]);

    await changeSite(AYSE, (site) => ({ ...site, name: "Şans" }));
    expect(rows("select name from site_settings")).toEqual([{ name: "name" }]);
  });
});

describe("inside a transaction", () => {
  test.each([
    ["db", () => db.selectFrom("games").selectAll().execute()],
    ["another change", () => addGame("İç içe")],
    ["what is cached", () => getSite()],
  ])("%s throws, cold or warm, and later queries work", async (_, misuse) => {
    for (let round = 0; round < 2; round++) {
      await expect(change(AYSE, misuse)).rejects.toThrow("Inside a transaction");
      expect((await getSite()).name).toBe("Makara");
    }
  });

  test("another request's query waits its turn", async () => {
    const [, site] = await Promise.all([addGame("Bir"), getSite(), addGame("İki")]);
    expect([site.name, rows("select * from games").length]).toEqual(["Makara", 2]);
  });
});

describe("what a change invalidates", () => {
  /** Returns whether the page, as it is now, is still good. */
  async function watch(load) {
    const freshness = new Freshness();
    const topics = (await load()).headers.get(DEPENDS_ON_HEADER).split(" ");
    return () => freshness.holdsFor(topics);
  }
  const watchHome = () => watch(() => loadHomePage(new URLSearchParams(), {}));

  test("an ad at its cap: the pages that drew it, and not the visible games", async () => {
    const game = await addGame("Bir");
    const ad = await addAd({ adType: "square", maxImpressions: 1 });
    const [visibleGames, home, gamePage] = [
      await getVisibleGames(),
      await watchHome(),
      await watch(() => loadGamePage(game._id, {})),
    ];
    await record([{ kind: "impression", day: "2026-03-09", id: ad._id, slot: "grid" }]);
    expect([home(), gamePage(), (await getVisibleGames()) === visibleGames]).toEqual([false, true, true]);
    expect((await getLineup()).runs.size).toBe(0);
  });

  test("a game: the pages that show it, and the lists only when they show the change", async () => {
    const [first, second] = [await addGame("Bir"), await addGame("İki")];
    const [site, lineup, home] = [await getSite(), await getLineup(), await watchHome()];
    const firstPage = await watch(() => loadGamePage(first._id, {}));
    await updateGame(AYSE, first._id, { description: "Yeni" });
    expect([home(), firstPage()]).toEqual([true, false]);

    const withSimilar = await watch(() => loadGamePage(first._id, {}));
    await addGame("Üç");
    expect([home(), withSimilar()]).toEqual([false, true]);
    await updateGame(AYSE, second._id, { isHidden: true });
    expect(withSimilar()).toBe(false);
    expect([(await getSite()) === site, (await getLineup()) === lineup]).toEqual([true, true]);
  });
});
