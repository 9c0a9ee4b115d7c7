import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, DATABASE, scratchFolders, withDatabase } from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";

const scratch = scratchFolders();

test("check migrates only a copy of an older release's database", async () => {
  const folder = scratch();
  cpSync("e2e/fixtures/format-1/site", folder, { recursive: true });
  const before = contentsOf(folder);
  expect(await runMakara(["check"], { folder, env: { PORT: "8123" } })).toEqual({
    code: 0,
    stdout: expect.stringMatching(
      /^It would migrate .*makara\.sqlite\n.* backup to .*before-002-history\.tar\.gz\nThis release works .* http:\/\/127\.0\.0\.1:8123\n$/,
    ),
    stderr: "",
  });
  expect(contentsOf(folder)).toEqual(before);
});

test("check works beside a running server, and names a page that can't be shown", async () => {
  const folder = scratch();
  const makara = await startMakara({ folder });
  const { code } = await runMakara(["check"], { folder, env: { PORT: new URL(makara.url).port } });
  await makara.stop();
  expect(code).toBe(0);

  withDatabase(join(folder, DATABASE), (database) => database.exec("alter table games rename to gone"));
  expect(await runMakara(["check"], { folder })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/no such table: games[^]*\nmakara: .* home page .*\n$/),
  });
});
