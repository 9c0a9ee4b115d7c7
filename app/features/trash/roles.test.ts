// Walks every kind of item for each role.
import { beforeAll, describe, expect, test } from "vitest";
import { migrate, MIGRATIONS } from "~db/migrate";
import { openDatabase } from "~db/store";
import { change, onTask } from "~/features/history/change.server";
import { COMMAND, KIND_LABELS } from "~/features/history/history";
import { listHistory, readHistoryQuery } from "~/features/history/history.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { KINDS } from "./kinds.server";
import { recoverItems } from "./recover.server";
import { idsInTrash, listTrash } from "./trash.server";

let sqlite;

const EVERY_KIND = Object.keys(KIND_LABELS);
const SHOWN = {
  owner: EVERY_KIND,
  editor: ["game", "category", "page", "ad", "campaign", "address"],
  writer: ["game", "category", "page", "address"],
};

const actorOf = (username, role = "owner") => ({ via: "panel", admin: { id: username, username, role } });
const historyOf = (actor, params = {}) => listHistory(actor, readHistoryQuery(new URLSearchParams(params)));
const itemOf = (kind) => ({ kind, id: kind, name: `<${kind}>`, action: "changed", invalidates: [] });
const task = onTask(COMMAND, "import");

beforeAll(async () => {
  applySettings({});
  sqlite = openDatabase(":memory:");
  await migrate();
  for (const kind of EVERY_KIND) {
    for (let count = 0; count < 5; count++)
      await change(actorOf(kind), async ({ record }) => record(itemOf(kind)));
    await change(task, async ({ record }) => record(itemOf(kind)));
  }
  const insert = sqlite.prepare(
    "insert into trash (kind, item_id, name, deletion, deleted_at) values (?, ?, ?, 'one', ?)",
  );
  for (const kind of Object.keys(KINDS)) insert.run(kind, kind, `<${kind}>`, Date.now());
});

describe.each(Object.entries(SHOWN))("for the role %s", (role, kinds) => {
  const actor = actorOf("deniz", role);

  test("history's entries, totals, pages and people have the role's kinds, and no others", async () => {
    const total = 5 * kinds.length + 1;
    const people = [null, ...kinds.toSorted()];
    expect(await historyOf(actor)).toMatchObject({ total, pageCount: Math.ceil(total / 20), people });
    const [mixed] = (await historyOf(actor, { entry: task.task.id })).entries;
    expect([mixed.items.map(({ kind }) => kind), mixed.totals.length]).toEqual([kinds, kinds.length]);

    for (const kind of EVERY_KIND) {
      const totals = [];
      for (const params of [{ q: `<${kind}>` }, { item: kind }, { person: `@${kind}` }])
        totals.push((await historyOf(actor, params)).total);
      expect(totals, kind).toEqual(kinds.includes(kind) ? [6, 6, 5] : [0, 0, 0]);
    }
  });

  test("the trash lists, finds and gives back the role's kinds, and no others", async () => {
    const shown = Object.keys(KINDS).filter((kind) => kinds.includes(kind));
    const { total, items } = await listTrash(actor, "", 1);
    expect([total, items[0].together]).toEqual([shown.length, shown.length]);
    for (const kind of Object.keys(KINDS)) {
      expect(await idsInTrash(actor, `<${kind}>`)).toEqual(shown.includes(kind) ? [kind] : []);
      if (!shown.includes(kind))
        await expect(recoverItems(actor, { ids: [kind] })).rejects.toMatchObject({ kind: "notFound" });
    }
  });
});

test("of what earlier releases recorded about the site, an editor sees only the old addresses", async () => {
  sqlite = openDatabase(":memory:");
  await migrate(Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => name < "023")));
  for (const to of [{ addedAddresses: ["/a"] }, { removedAddresses: ["/a"] }, { keyId: "gizli" }, {}])
    await change(COMMAND, async ({ record }) => record({ ...itemOf("site"), to }));
  await migrate();
  const { entries } = await historyOf(actorOf("deniz", "editor"));
  expect(entries.map(({ items }) => items[0].fields[0].name)).toEqual(["removedAddresses", "addedAddresses"]);
});
