import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { applySettings } from "~/lib/runtime/settings.server";
import { contentsOf, DATABASE, put, scratchFolders, withDatabase } from "../support/folders.js";
import { BIN, runMakara, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

const scratch = scratchFolders();

async function expectOneLine(args, options, text) {
  const { code, stderr } = await runMakara(args, { folder: scratch(), ...options });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^makara: .*\n$/)]);
  expect(stderr).toContain(text);
  return stderr;
}
const passwordIn = (text) => /Password: (\S+)/.exec(text)?.[1];
const logIn = async (makara, username, password) =>
  (await makara.call("POST", "/api/auth/login", { username, password })).status;

test("--help lists every command and setting, and makes nothing", async () => {
  const folder = scratch();
  const { code, stdout } = await runMakara(["--help"], { folder });
  const settings = readFileSync(".env.example", "utf8").match(/(?<=^#)[A-Z_]+(?==)/gm);
  for (const word of ["serve", "backup FILE", "restore FILE", "reset-password", ...settings])
    expect(stdout).toContain(word);
  expect([code, readdirSync(folder)]).toEqual([0, []]);
});

test("--version, the start and 'Yardım' name the release", async () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await runMakara(["--version"], { folder: scratch() })).toMatchObject({
    code: 0,
    stdout: `${version}\n`,
  });
  const makara = await startMakara();
  onTestFinished(() => makara.stop());
  expect(makara.output.stdout).toContain(`Makara ${version} is listening`);
  expect((await (await openDashboard(makara)).get("/admin/help")).words).toContain(`Makara ${version}`);
});

test.each([
  [["start"], 'no command "start"'],
  [["backup"], "Usage: makara backup FILE"],
  [["serve", "--port=80"], "--port"],
  [["import", "a.csv", "--update=yes"], "does not take an argument"],
  [["restore", "missing.tar.gz"], "There is no file"],
  [["reset-password"], "There is no database"],
])("makara %j gets one line", (args, text) => expectOneLine(args, {}, text));

const WRONG_SETTINGS = {
  HOST: "my computer",
  PORT: "65536",
  PUBLIC_URL: "example.org",
  TRUST_PROXY: "true",
  ADMIN_USERNAME: "   ",
  ADMIN_PASSWORD: "tiny",
  STARTER_GAMES: "maybe",
  OPENAI_API_KEY: "sk-çok gizli",
  OPENAI_BASE_URL: "ftp://127.0.0.1",
  GAME_HOST: "https://games.example.org/",
  COVER_HOST: "covers example",
  COUNT_LIMIT: "-1",
  ALLOW_PRIVATE_ADDRESSES: "yes",
};

test.each(Object.entries(WRONG_SETTINGS))("a wrong %s is named", (name, value) => {
  expect(() => applySettings({ [name]: value })).toThrow(`Wrong setting: ${name} must`);
});

test("wrong settings stop the start, and their values aren't repeated", async () => {
  const line = await expectOneLine(["serve"], { env: WRONG_SETTINGS }, "Wrong setting");
  for (const [name, value] of Object.entries(WRONG_SETTINGS)) {
    expect(line).toContain(name);
    expect(line).not.toContain(value);
  }
});

test("a value in .env that a # would cut short stops the start", async () => {
  const folder = scratch();
  put(folder, ".env", "STARTER_GAMES=0\nADMIN_PASSWORD=uzun-parola#42\n");
  const line = await expectOneLine(["serve"], { folder }, "Wrong setting: ADMIN_PASSWORD has a #");
  expect(line).not.toContain("uzun-parola");
});

test.each(["DATABASE_PATH", "UPLOADS_DIR"])("a %s that can't be written is named", async (name) => {
  const folder = scratch();
  put(folder, "a-file", "in the way");
  await expectOneLine(["serve"], { folder, env: { [name]: "a-file/data/x" } }, `or set ${name}`);
});

test(".env is read, the environment wins, and a made-up password is shown once", async () => {
  const folder = scratch();
  put(folder, ".env", "ADMIN_USERNAME=patron\nSTARTER_GAMES=0\nDATABASE_PATH=state/site.db\nPORT=wrong\n");
  // A desktop's terminal inherits this variable, although its output isn't the journal.
  const first = await startMakara({ folder, env: { ADMIN_PASSWORD: "", JOURNAL_STREAM: "8:1" } });
  await first.stop();
  const password = passwordIn(first.output.stdout);
  expect(first.output.stdout).toContain(`Panel:  ${first.url}/admin`);
  expect(first.output.stdout).toMatch(/under 460 px[^]*HOST=0\.0\.0\.0 PORT=\d+ makara serve/);
  expect(readdirSync(join(folder, "state"))).toContain("site.db");

  const second = await startMakara({ folder, env: { STARTER_GAMES: "1" } });
  expect(await logIn(second, "patron", password)).toBe(200);
  expect((await second.call("GET", "/api/games")).body.data).toEqual([]);
  await second.stop();
  expect(second.output.stdout + second.output.stderr + first.output.stderr).not.toContain(password);
});

test("the journal gets no password, but the command that gives one", async () => {
  const folder = scratch();
  // As systemd does, this names the socket that the output goes to.
  const script = 'JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1) exec "$@"';
  const command = ["sh", "-c", script, "sh", process.execPath, BIN];
  const makara = await startMakara({ folder, command, env: { ADMIN_PASSWORD: "", STARTER_GAMES: "0" } });
  // Like that server, it runs without the tests' cheap hashing.
  const { stdout } = await runMakara(["reset-password"], { folder, command: [process.execPath, BIN] });
  expect(await logIn(makara, "admin", passwordIn(stdout)).finally(() => makara.stop())).toBe(200);
  expect(passwordIn(makara.output.stdout + makara.output.stderr)).toBeUndefined();
  expect(makara.output.stdout).toContain("makara reset-password");
});

test.each([
  ["a BOM", Buffer.from("\uFEFFADMIN_PASSWORD=şifrem-ığü\n"), "şifrem-ığü"],
  [
    "comments and a line of one space",
    "OTHER=a#b\nGAME_HOST= # none\nSTARTER_GAMES=0\n \nADMIN_PASSWORD=şifrem-ığü # no. #1\n",
    "şifrem-ığü",
  ],
  ["UTF-16", Buffer.from("\uFEFFADMIN_PASSWORD=şifrem-ığü\r\n", "utf16le"), "şifrem-ığü"],
  ["Windows-1254", Buffer.from("ADMIN_PASSWORD=\xfeifrem-\xfd\xf0\xfc\r\n", "latin1"), "şifrem-ığü"],
  [
    "the example's quotes",
    readFileSync(".env.example", "utf8").replace("#ADMIN_PASSWORD='", "ADMIN_PASSWORD='abc#defgh"),
    "abc#defgh",
  ],
])("a .env with %s loses no setting", async (_, content, password) => {
  const folder = scratch();
  put(folder, ".env", content);
  const makara = await startMakara({ folder, env: { ADMIN_PASSWORD: undefined } });
  expect(await logIn(makara, "admin", password).finally(() => makara.stop())).toBe(200);
});

describe("beside a running server", () => {
  let makara;
  beforeAll(async () => (makara = await startMakara()));
  afterAll(() => makara.stop());

  test("a new database has the starter games", async () => {
    expect((await makara.call("GET", "/api/games")).body.data).toHaveLength(24);
  });

  test("its port is refused", () =>
    expectOneLine(["serve"], { env: { PORT: new URL(makara.url).port } }, "is taken"));

  test("its database is refused", () =>
    expectOneLine(["serve"], { folder: makara.folder }, "already running"));

  test("reset-password works at once", async () => {
    const { stdout } = await runMakara(["reset-password"], { folder: makara.folder });
    expect(await logIn(makara, "admin", passwordIn(stdout))).toBe(200);
  });
});

describe("a database that can't be used is left byte for byte", () => {
  let site;
  beforeAll(async () => {
    site = scratch();
    await (await startMakara({ folder: site })).stop();
  });

  const overwritePage = (path) => writeFileSync(path, readFileSync(path).fill(0xab, 4096 * 4, 4096 * 5));
  const run = (statement) => (path) => withDatabase(path, (database) => database.exec(statement));
  function anotherProgramsDatabase(path) {
    rmSync(path);
    run("create table posts (title text)")(path);
  }

  test.each([
    ["newer", run("insert into kysely_migration values ('999-later', '')"), "newer release"],
    ["overwritten in the middle", overwritePage, "is damaged"],
    ["cut short", (path) => truncateSync(path, 20_000), "is damaged"],
    ["no database", (path) => writeFileSync(path, "title,cover\n"), "is damaged"],
    ["another program's", anotherProgramsDatabase, "another program's"],
  ])("%s", async (_, spoil, text) => {
    const folder = scratch();
    cpSync(site, folder, { recursive: true });
    spoil(join(folder, DATABASE));
    const before = contentsOf(folder);
    await expectOneLine(["serve"], { folder }, text);
    expect(contentsOf(folder)).toEqual(before);
  });
});
