import { existsSync, rmSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { BIN, newFolder, runMakara, startMakara } from "../support/makara.js";

const env = { STARTER_GAMES: "0" };
let makara;
beforeAll(async () => void (makara = await startMakara({ env })));
afterAll(() => makara.stop());

function emptyFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function runImport(text, flags = [], folder = makara.folder) {
  writeFileSync(join(folder, "list.csv"), text);
  return runMakara(["import", "list.csv", ...flags], { folder, env });
}

const shown = async () => (await makara.call("GET", "/api/games")).body.data;

test("the command imports past a bad row only when told to, and the running server shows it", async () => {
  const file = "Oyun Adı;Açıklama\nWolf Gold;Kurt\nBilinmeyen\x1b[2J;\n";
  expect(await shown()).toEqual([]);

  const refused = await runImport(file);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toContain("line 3 (Bilinmeyen [2J): Bu ad katalogda yok");
  expect(refused.stderr).toContain("1 row is bad, so nothing was imported");
  expect(await runImport(file, ["--skip-bad", "--dry-run"])).toMatchObject({
    code: 0,
    stdout: "Would add 1, update 0, skip 0; 1 bad.\n",
  });
  expect(makara.sql("select * from games")).toEqual([]);

  expect(await runImport(file, ["--skip-bad"])).toMatchObject({
    code: 0,
    stdout: "Added 1, updated 0, skipped 0; 1 bad.\n",
  });
  await expect.poll(shown, { timeout: 15_000 }).toMatchObject([{ title: "Wolf Gold", description: "Kurt" }]);

  const changed = "title,description\nwolf gold,Yeni";
  expect((await runImport(changed)).stdout).toMatch(/^Added 0, updated 0, skipped 1;.*--update/s);
  expect((await runImport(changed, ["--update"])).stdout).toContain("updated 1");
  await expect.poll(shown, { timeout: 15_000 }).toMatchObject([{ title: "Wolf Gold", description: "Yeni" }]);
});

test("10,000 games leave whole through a pipe, in the order that they came", async () => {
  const folder = emptyFolder();
  const rows = Array.from(
    { length: 10_000 },
    (_, n) => `Şans ${n};/images/a.webp;https://games.example/${n};;Hayır;Evet`,
  );
  const csv = ["\uFEFFOyun Adı;Kapak Resmi URL;Iframe URL;Açıklama;Favori;Gizli", ...rows, ""].join("\r\n");
  expect((await runImport(csv, [], folder)).stdout).toContain("Added 10000,");

  const pipeTo = (reader) =>
    execFileSync(
      "bash",
      ["--norc", "-o", "pipefail", "-c", `"$0" "$1" export | ${reader}`, process.execPath, BIN],
      {
        cwd: folder,
        env: { PATH: process.env.PATH },
        encoding: "utf8",
      },
    );
  // The first six columns are those that every release has had.
  expect(pipeTo("cut -d ';' -f 1-6")).toBe(csv.replaceAll("\r", ""));
  expect(pipeTo("head -n 1")).toMatch(
    /^\uFEFFOyun Adı;.*;Gizli;Kimlik;Kategoriler;.*;Yazı;.*;SEO Açıklaması;Volatilite;Arama motorlarına kapalı;Sağlayıcı;Yayın Zamanı\r\n$/,
  );
});

test("the command says in one English line why it can't go on, and creates nothing", async () => {
  const folder = emptyFolder();
  const expectStop = ({ code, stdout, stderr }, cause) => {
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
  };
  expectStop(await runMakara(["import", "none.csv"], { folder }), "Can't read none.csv: no such file");
  expectStop(await runMakara(["export"], { folder }), "There is no database at");
  expectStop(await runImport("PK\x03\x04", [], folder), "Save As");
  expectStop(await runImport(Buffer.alloc(21 * 1024 * 1024, "a"), [], folder), "over 20 MB");
  expect(existsSync(join(folder, "db"))).toBe(false);
});

test("the panel imports a file once, and only past bad rows that were ticked off", async () => {
  const headers = { Cookie: await makara.signIn() };
  const post = (path, fields) => {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    return makara.call("POST", path, form, headers);
  };
  const path = "/admin/dashboard/games/import";
  expect((await post(path, {})).text).toContain("Bir dosya seçin");
  expect((await post(path, { file: new File([Buffer.alloc(22 * 1024 * 1024)], "a.csv") })).status).toBe(413);

  const preview = (await post(path, { file: new File(["title\nSugar Rush\nYok"], "a.csv") })).headers.get(
    "Location",
  );
  expect((await post(preview, { formId: "a" })).text).toContain("1 satır hatalı. Dosyayı düzeltin");
  const confirm = () => post(preview, { formId: "a", skipBad: "on" });
  expect((await Promise.all([confirm(), confirm()])).map(({ status }) => status)).toEqual([303, 303]);
  expect(makara.sql("select title from games where title like 'Sugar%'")).toHaveLength(1);
  expect((await makara.call("GET", preview, undefined, headers)).text).toContain("Dosyayı yeniden seçin");
});

test("an import that is cut short changes nothing until it is accepted, and is finished after that", async () => {
  const folder = emptyFolder();
  const first = await startMakara({ folder, env });
  await first.stop();
  const rows = Array.from({ length: 1200 }, (_, n) => `Oyun ${n};/images/a.webp;https://games.example/${n}`);
  const importFailingAt = async (change, condition) => {
    first.sql(
      `create trigger fault before ${change} when ${condition} begin select raise(abort, 'provoked'); end`,
    );
    const result = await runImport(["title;coverUrl;iframeUrl", ...rows].join("\n"), [], folder);
    first.sql("drop trigger fault");
    return [result.code, first.sql("select 1 from games").length];
  };
  expect(await importFailingAt("update on import_steps", "new.is_last")).toEqual([1, 0]);
  expect(await importFailingAt("insert on games", "new.title = 'Oyun 700'")).toEqual([1, 500]);

  await (await startMakara({ folder, env })).stop();
  const titles = first.sql("select title from games order by batch desc, seq").map(({ title }) => title);
  expect(titles).toEqual(rows.map((row) => row.split(";")[0]));
  expect(
    first.sql("select count(distinct entry_id) as entries from history_items where kind = 'game'"),
  ).toEqual([{ entries: 1 }]);
});
