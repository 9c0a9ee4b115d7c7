import { sql } from "kysely";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { MIGRATIONS } from "~db/migrate";
import { closeDatabase } from "~db/store";
import { applySettings, settings } from "~/lib/runtime/settings.server";
import { rowsIn, scratchFolders, unpack } from "../../e2e/support/folders.js";
import { openStore } from "./store";

const scratch = scratchFolders();
let folder;
beforeEach(async () => {
  folder = scratch();
  applySettings({ DATABASE_PATH: join(folder, "makara.sqlite"), UPLOADS_DIR: join(folder, "uploads") });
  await openStore();
  await closeDatabase();
});

const migration = (statement) => ({ up: (db) => sql.raw(statement).execute(db) });
const dropsGames = { ...MIGRATIONS, "900-drop": migration("drop table games") };
const stateOf = (path) =>
  ["sqlite_schema", "kysely_migration", "games"].map((table) =>
    rowsIn(path, `select * from ${table} order by 1, 2`),
  );

test("a backup is taken before a migration", async () => {
  const games = rowsIn(settings.DATABASE_PATH, "select * from games");
  await openStore({ migrations: dropsGames });
  await closeDatabase();
  expect(() => rowsIn(settings.DATABASE_PATH, "select * from games")).toThrow("no such table");
  const copy = unpack(join(folder, "backups/before-900-drop.tar.gz"), scratch());
  expect(games).not.toEqual([]);
  expect(rowsIn(join(copy, "makara.sqlite"), "select * from games")).toEqual(games);
});

test("a migration that fails leaves the old schema, however often it is tried", async () => {
  const before = stateOf(settings.DATABASE_PATH);
  const migrations = { ...dropsGames, "901-wrong": migration("alter table nothing_here add column x") };
  for (let attempt = 0; attempt < 2; attempt++) {
    await expect(openStore({ migrations })).rejects.toThrow("could not be upgraded, and is as it was");
    await closeDatabase();
  }
  expect(stateOf(settings.DATABASE_PATH)).toEqual(before);
  expect(readdirSync(join(folder, "backups"))).toEqual(["before-900-drop.tar.gz"]);
});
