// The AI service, Telegram and the bucket, as earlier formats stored them.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { ACCESS, BACKUPS, startBucket } from "../support/bucket.js";
import { DATABASE, rowsIn, scratchFolders, withDatabase } from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { AI_KEY, startStandIns } from "../support/stand-ins.js";
import { BOT_TOKEN, startTelegram } from "../support/telegram.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const KEYS = [AI_KEY, BOT_TOKEN, ACCESS.secret];
const scratch = scratchFolders();

async function startServices() {
  const services = {
    ai: await startStandIns(),
    telegram: await startTelegram(),
    bucket: await startBucket(),
  };
  for (const { stop } of Object.values(services)) onTestFinished(stop);
  return services;
}

/** The rows of `site_settings` that each format wrote. */
const ROWS = {
  "format-2": ({ ai }) => ({
    aiService: { aiAddress: `${ai.url}/v1`, aiModel: "küçük" },
    aiKey: { apiKey: AI_KEY, aiAddress: `${ai.url}/v1` },
    bulkAddBatch: 7,
  }),
  "format-3": ({ ai, telegram, bucket }) => ({
    // As it was written while the environment set the model.
    aiService: { aiAddress: `${ai.url}/v1` },
    aiKey: { secret: AI_KEY, address: `${ai.url}/v1` },
    telegram: { hour: 23, bot: "makara_bot", chat: { id: 5, name: "Deniz", since: 1 } },
    telegramKey: { secret: BOT_TOKEN, address: telegram.url },
    bucket: {
      address: bucket.url,
      bucketName: ACCESS.bucketName,
      region: "",
      keyId: ACCESS.keyId,
      folder: "2026-03-09-eski",
      adopted: [],
    },
    bucketKey: { secret: ACCESS.secret, address: bucket.url },
    bulkAddBatch: 7,
    probe: "17",
  }),
};

function siteOf(format, rows = {}) {
  const folder = scratch();
  cpSync(join(FIXTURES, format, "site"), folder, { recursive: true });
  withDatabase(join(folder, DATABASE), (database) => {
    for (const [name, value] of Object.entries(rows))
      database.prepare("insert into site_settings values (?, ?)").run(name, JSON.stringify(value));
  });
  return folder;
}

const restore = async (folder, file) =>
  expect((await runMakara(["restore", file], { folder })).stderr).toBe("");
const backupOf = (format) => join(FIXTURES, format, "backup.tar.gz");

/** Starts the site, and tries each service that it had with the stored key. */
async function expectWorking(folder, format, services) {
  const makara = await startMakara({ folder, env: { TELEGRAM_API_URL: services.telegram.url } });
  onTestFinished(() => makara.stop());
  const panel = await openDashboard(makara);
  const tried = async (path) => (await panel.save(path, { intent: "try" })).words;
  expect(await tried("/admin/settings/ai")).toContain("Servis çalışıyor");
  expect(services.ai.ai.keys).toEqual([`Bearer ${AI_KEY}`]);
  if (format === "format-3") {
    expect(await tried("/admin/settings/telegram")).toContain("Deneme mesajı gönderildi");
    expect(await tried(`${BACKUPS}/bucket`)).toContain("Depo çalışıyor");
  }
  return makara;
}

function expectNoKeyInBackups(folder, kind) {
  const names = readdirSync(join(folder, "db/backups")).filter((name) => name.endsWith(".tar.gz"));
  expect(names).toContainEqual(expect.stringMatching(kind));
  for (const name of names) {
    const text = gunzipSync(readFileSync(join(folder, "db/backups", name))).toString("latin1");
    expect(
      KEYS.filter((key) => text.includes(key)),
      name,
    ).toEqual([]);
  }
}

describe.each(Object.keys(ROWS))("a site of %s", (format) => {
  test("keeps its services through the upgrade, and no backup gets their keys", async () => {
    const services = await startServices();
    const folder = siteOf(format, ROWS[format](services));
    const makara = await expectWorking(folder, format, services);
    const names = makara.sql("select name from site_settings").map(({ name }) => name);
    expect(
      names.filter((name) => /^(ai|telegram$|bucket|bulk|probe|starters|facts)|Key$/.test(name)),
    ).toEqual([]);
    expect(makara.sql("select value from server_state where name = 'bulkAddBatch'")).toEqual([
      { value: "7" },
    ]);
    await runMakara(["backup", "db/backups/after.tar.gz"], { folder });
    expectNoKeyInBackups(folder, /^before-/);
  });

  test.each(readdirSync(FIXTURES))(
    "keeps them when a backup of %s is restored before any upgrade",
    async (backup) => {
      const services = await startServices();
      const folder = siteOf(format, ROWS[format](services));
      await restore(folder, backupOf(backup));
      await expectWorking(folder, format, services);
      expectNoKeyInBackups(folder, /^replaced-/);
    },
  );
});

const tokensIn = (folder) =>
  rowsIn(join(folder, DATABASE), "select share_token from ads where share_token is not null");
const edit = (folder, statements) =>
  withDatabase(join(folder, DATABASE), (database) => database.exec(statements));

test("a link and a password that format 1 replaced stay replaced when its backup is restored over it", async () => {
  const folder = siteOf("format-1");
  edit(folder, "update ads set share_token = null; update admins set password_hash = 'newer'");
  await restore(folder, backupOf("format-1"));
  expect(tokensIn(folder)).toEqual([]);
  expect(rowsIn(join(folder, DATABASE), "select password_hash from admins")).toEqual([
    { password_hash: "newer" },
  ]);
});

test("a link of format 1 that was never revoked comes back with a later backup", async () => {
  const folder = siteOf("format-1");
  const tokens = tokensIn(folder);
  await restore(folder, backupOf("format-1"));
  expect([tokens.length, tokensIn(folder)]).toEqual([1, tokens]);
  await runMakara(["backup", "later.tar.gz"], { folder });
  // As after a restore of a backup that is older than the link.
  edit(folder, "update ads set share_token = null");
  await restore(folder, "later.tar.gz");
  expect(tokensIn(folder)).toEqual(tokens);
});

test("a newer release's database still passes on its passwords and keys", async () => {
  const services = await startServices();
  const folder = siteOf("format-3", ROWS["format-3"](services));
  await restore(folder, backupOf("format-3"));
  edit(
    folder,
    `insert into kysely_migration values ('999', ''); alter table admins add column later text;
    insert into admins (id, username, password_hash) values ('yeni', 'yeni', 'hash')`,
  );
  await restore(folder, backupOf("format-3"));
  const makara = await expectWorking(folder, "format-3", services);
  expect(makara.sql("select password_hash from admins where id = 'yeni'")).toEqual([
    { password_hash: "hash" },
  ]);
});

test("a database that can't be upgraded can be replaced, with a warning about what couldn't be read of it", async () => {
  const folder = siteOf("format-3");
  edit(folder, "create table services (in_the_way)");
  expect(await runMakara(["restore", backupOf("format-1")], { folder })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/no such table: service_keys.*isn't carried over/),
  });
  expect(tokensIn(folder)).toHaveLength(1);
});
