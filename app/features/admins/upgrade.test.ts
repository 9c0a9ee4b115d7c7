import { expect, test } from "vitest";
import { migrate, MIGRATIONS } from "~db/migrate";
import { openDatabase } from "~db/store";
import { applySettings } from "~/lib/runtime/settings.server";

test("the upgrade that brings writers keeps accounts, what hangs on them, and snoozes", async () => {
  applySettings({});
  const sqlite = openDatabase(":memory:");
  await migrate(Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => name < "027")));
  sqlite.exec(`
    insert into admins (id, username, password_hash, role, totp_secret)
      values ('b', 'can', 'x', 'owner', 'gizli'), ('a', 'ayşe', 'y', 'editor', null);
    insert into sessions (token_hash, kind, expires_at, admin_id) values ('t', 'cookie', 1, 'a');
    insert into drafts values ('a', 'd', '{}', 1);
    insert into wrong_codes values ('b', 'p', 2, null);
    insert into unconfirmed_codes values ('b', 's');
    insert into server_state values ('putOff', '{"game az":1800000000000,"proxy":5}')`);
  const rows = () =>
    ["admins", "sessions", "drafts", "wrong_codes", "unconfirmed_codes"].map((table) =>
      sqlite.prepare(`select * from ${table}`).all(),
    );
  const before = rows();
  await migrate();
  expect(rows()).toEqual(before);
  const snoozes = sqlite.prepare("select value from server_state where name = 'snoozes'").pluck().get();
  expect(JSON.parse(snoozes)).toEqual({ "game az": { until: 1800000000000 }, proxy: { until: 5 } });
  sqlite.exec("update admins set role = 'writer' where id = 'a'");
  expect(() => sqlite.exec("update admins set role = 'guest'")).toThrow("CHECK");
});
