import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolders, withDatabase } from "../support/folders.js";
import { ADMIN, runMakara, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, formOf, openDashboard } from "../support/panel.js";

const scratch = scratchFolders();

async function start(folder = undefined) {
  const makara = await startMakara({ folder, env: { STARTER_GAMES: "0" } });
  onTestFinished(() => makara.stop());
  return makara;
}
const logIn = (makara, login) => makara.call("POST", "/api/auth/login", login);
const passwordIn = ({ stdout }) => /Password: (\S+)/.exec(stdout)[1];
const remove = (dashboard, id, { password } = ADMIN) =>
  dashboard.post(`/admin/settings/accounts/remove/${id}`, { currentPassword: password });

test("an editor uses the API under their own name, until removal ends their sessions and tokens", async () => {
  const makara = await start();
  const id = await addAccount(makara);
  const [owner, editor] = [await openDashboard(makara), await openDashboard(makara, EDITOR)];
  const bearer = {
    Authorization: `Bearer ${(await logIn(makara, { ...EDITOR, username: "AYSE" })).body.token}`,
  };
  const addAd = () =>
    makara.call("POST", "/api/ads", { name: "Çay", href: makara.url, adType: "square" }, bearer);
  expect((await addAd()).status).toBe(201);
  expect((await owner.get("/admin/history?person=@Ayşe")).words).toMatch(
    /Ayşe API .* Çay +eklendi.*giriş yapıldı.*Toplam 2 kayıt/,
  );
  expect(
    (
      await owner.post("/admin/settings/accounts/new", {
        ...EDITOR,
        username: "ayse",
        role: "owner",
        currentPassword: ADMIN.password,
      })
    ).words,
  ).toContain("Bu adla bir hesap zaten var");

  await remove(owner, id);
  expect([(await addAd()).status, (await editor.get()).status, (await logIn(makara, EDITOR)).status]).toEqual(
    [401, 303, 401],
  );
  const [{ id: ownerId }] = makara.sql("select id from admins");
  expect((await remove(owner, ownerId)).words).toContain("Son site sahibi silinemez");
});

test("a new password signs out its own account, and reset-password without a name everyone", async () => {
  const makara = await start();
  await addAccount(makara);
  const [owner, editor] = [await openDashboard(makara), await openDashboard(makara, EDITOR)];
  const statuses = async (...panels) => Promise.all(panels.map(async (panel) => (await panel.get()).status));
  const password = "yepyeni-şifre";
  await editor.post("/admin/account", {
    currentPassword: EDITOR.password,
    newPassword: password,
    repeatedPassword: password,
  });
  const again = await openDashboard(makara, { ...EDITOR, password });
  expect(await statuses(owner, editor, again)).toEqual([200, 303, 200]);

  const reset = (...name) => runMakara(["reset-password", ...name], { folder: makara.folder });
  const third = await openDashboard(makara, { ...EDITOR, password: passwordIn(await reset("ayse")) });
  expect(await statuses(owner, again, third)).toEqual([200, 303, 200]);
  expect((await reset("kimse")).stderr).toBe(
    'makara: There is no account "kimse". The accounts are: admin, Ayşe.\n',
  );
  expect((await logIn(makara, { ...ADMIN, password: passwordIn(await reset()) })).status).toBe(200);
  expect(await statuses(owner, third)).toEqual([303, 303]);
});

test("signing in returns to the address that was asked for, if it is in the panel", async () => {
  const makara = await start();
  const asked = (await makara.call("GET", "/admin/reports?range=7d")).headers.get("Location");
  const after = async (path) => (await makara.call("POST", path, formOf(ADMIN))).headers.get("Location");
  expect(await after(asked)).toBe("/admin/reports?range=7d");
  for (const next of [
    "//evil.example/admin/",
    "/\\evil.example/admin/",
    "https://evil.example/admin/a",
    "/admin/..//evil.example",
  ])
    expect(await after(`/admin/login?${new URLSearchParams({ next })}`)).toBe("/admin/dashboard");

  for (const download of ["/admin/games.csv", "/admin/reports.csv?table=days", "/admin/backup"])
    expect((await fetch(makara.url + download)).status).toBe(401);
});

describe("a restore", () => {
  const share = async (dashboard, id, intent) =>
    /\/rapor\/\w+/.exec(
      (await dashboard.follow(await dashboard.post(`/campaigns/share/${id}`, { intent }))).text,
    )?.[0];
  const restore = async (folder, file) =>
    expect((await runMakara(["restore", file], { folder })).stderr).toBe("");

  test("revives no link and no account that was revoked since, however often it is done", async () => {
    const folder = scratch();
    let makara = await start(folder);
    await runMakara(["backup", "empty.tar.gz"], { folder });
    const [editorId, dashboard] = [await addAccount(makara), await openDashboard(makara)];
    const [revoked, kept, purged] = [await makara.addAd(), await makara.addAd(), await makara.addAd()];
    const links = [
      await share(dashboard, revoked._id, "create"),
      await share(dashboard, kept._id, "create"),
      await share(dashboard, purged._id, "create"),
    ];
    await runMakara(["backup", "full.tar.gz"], { folder });
    await share(dashboard, revoked._id, "revoke");
    await remove(dashboard, editorId);
    await makara.admin("DELETE", `/api/ads/${purged._id}`);
    await dashboard.post("/admin/trash/empty", { upTo: Date.now() });
    await makara.stop();

    for (const file of ["empty.tar.gz", "full.tar.gz"]) await restore(folder, file);
    makara = await start(folder);
    expect(await Promise.all(links.map(async (link) => (await makara.call("GET", link)).status))).toEqual([
      404, 200, 404,
    ]);
    expect((await logIn(makara, EDITOR)).status).toBe(401);
    expect((await (await openDashboard(makara)).get("/admin/history")).words).toMatch(
      /Komut satırı.*yedeği \(0\soyun, 0\syazı, 3\sreklam\) +geri yüklendi/,
    );
  });

  test("keeps the passwords and revocations of a database whose upgrade fails", async () => {
    const [fixture, folder] = [join(import.meta.dirname, "../fixtures/format-3"), scratch()];
    cpSync(join(fixture, "site"), folder, { recursive: true });
    const inDatabase = (work) => withDatabase(join(folder, "db/makara.sqlite"), work);
    inDatabase((database) =>
      database.exec(`update admins set password_hash = 'newer', secured_at = secured_at + 1;
        insert into revocations select share_token from ads where share_token is not null;
        create table services (stands_in_the_way)`),
    );
    expect((await runMakara(["check"], { folder })).code).toBe(1);

    expect((await runMakara(["restore", join(fixture, "backup.tar.gz")], { folder })).code).toBe(0);
    const column = (query) => inDatabase((database) => database.prepare(query).pluck().all());
    expect(column("select distinct password_hash from admins")).toEqual(["newer"]);
    expect(column("select distinct share_token from ads")).toEqual([null]);
  });

  test("of format 1 does the same, and leaves the site an owner", async () => {
    const [fixture, folder] = [join(import.meta.dirname, "../fixtures/format-1"), scratch()];
    cpSync(join(fixture, "site"), folder, { recursive: true });
    let makara = await start(folder);
    const [{ share_token }] = makara.sql("select share_token from ads where share_token is not null");
    // As format 1 revoked it, without a record.
    makara.sql("update ads set share_token = null");
    await addAccount(makara, EDITOR, "owner");
    await remove(
      await openDashboard(makara, EDITOR),
      makara.sql("select id from admins where username = 'admin'")[0].id,
      EDITOR,
    );
    await makara.stop();

    await restore(folder, join(fixture, "backup.tar.gz"));
    makara = await start(folder);
    expect((await makara.call("GET", `/rapor/${share_token}`)).status).toBe(404);
    expect([(await logIn(makara, ADMIN)).status, (await logIn(makara, EDITOR)).status]).toEqual([401, 200]);
  });
});
