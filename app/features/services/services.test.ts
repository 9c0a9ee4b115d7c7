import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { AI } from "~/features/ai/service.server";
import { TELEGRAM } from "~/features/attention/telegram/connection.server";
import { BUCKET } from "~/features/backups/bucket/settings.server";
import { COMMAND } from "~/features/history/history";
import { differences } from "~/lib/input/validation.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { describeService, loadService, removeServiceKey, saveService, tryService } from "./services.server";

let sqlite;

beforeEach(async () => {
  applySettings({});
  sqlite = openDatabase(":memory:");
  await migrate();
});

const ADDRESSES = ["https://a.example", "https://b.example"];

/** Each service's form. `addressField` is the field that says where the key goes. */
const FORMS = [
  { service: AI, addressField: "aiAddress", choices: { aiAddress: ADDRESSES, aiModel: ["küçük", "büyük"] } },
  { service: TELEGRAM, choices: { hour: [7, 9, 11] } },
  {
    service: BUCKET,
    addressField: "address",
    choices: { address: ADDRESSES, bucketName: ["bir", "iki"], region: ["", "eu"], keyId: ["k1", "k2"] },
  },
];

test.each(FORMS)(
  "$service.name: a try uses what a save stores, and a key goes only to the address that it was typed for",
  async ({ service, addressField, choices }) => {
    const names = Object.keys(choices);
    const fieldsOf = (settings) => Object.fromEntries(names.map((name) => [name, settings[name]]));
    const step = fc.record({
      action: fc.constantFrom("save", "save", "save", "reload", "removeKey"),
      tab: fc.nat(1),
      edits: fc.record(Object.fromEntries(names.map((name) => [name, fc.constantFrom(...choices[name])])), {
        requiredKeys: [],
      }),
      key: fc.constantFrom("", "", "111:secret-a", "222:secret-b"),
    });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
      const first = Object.fromEntries(names.map((name) => [name, choices[name][0]]));
      let model = { fields: first, key: "333:secret-c" };
      await saveService(COMMAND, service, { key: model.key, values: first, changesTo: () => first });
      const tabs = [first, first];

      for (const { action, tab, edits, key } of steps) {
        if (action === "reload") tabs[tab] = model.fields;
        if (action === "removeKey") {
          await removeServiceKey(COMMAND, service);
          model = { fields: model.fields, key: undefined };
        }
        if (action === "save") {
          const values = { ...tabs[tab], ...edits };
          const changes = differences(tabs[tab], values);
          const fields = { ...model.fields, ...changes };
          const keyIsFor = key ? values : model.key && model.fields;
          const isAllowed = keyIsFor && keyIsFor[addressField] === fields[addressField];
          const wanted = isAllowed ? { fields, key: key || model.key } : "refused";

          const typed = { key, values, changesTo: () => changes };
          const seen = async (used) => ({ fields: fieldsOf(used.settings), key: used.key });
          expect(await tryService(COMMAND, service, typed, seen).catch(() => "refused")).toEqual(wanted);
          const isSaved = await saveService(COMMAND, service, typed).then(
            () => true,
            () => false,
          );
          expect(isSaved).toBe(wanted !== "refused");
          if (isSaved) model = wanted;
        }
        const loaded = await loadService(service);
        expect({ fields: fieldsOf(loaded.settings), key: loaded.key }).toEqual(model);
        expect(JSON.stringify(await describeService(service))).not.toContain("secret-");
      }
    });
    await fc.assert(property, { seed: 32, numRuns: 40 });
    for (const table of ["history_items", "services", "site_settings", "server_state"])
      expect(JSON.stringify(sqlite.prepare(`select * from ${table}`).all())).not.toContain("secret-");
  },
);

test("an editor can neither try, save nor remove", async () => {
  const editor = { via: "panel", admin: { id: "1", username: "ayşe", role: "editor" } };
  const typed = { key: "sk-1", values: {}, changesTo: () => ({}) };
  await expect(tryService(editor, AI, typed, async () => {})).rejects.toThrow("site sahibinin");
  await expect(saveService(editor, AI, typed)).rejects.toThrow("site sahibinin");
  await expect(removeServiceKey(editor, AI)).rejects.toThrow("site sahibinin");
});

test("settings that don't fit their schema read as a service that isn't set", async () => {
  sqlite.exec(`insert into services values ('telegram', '{"hour":"sabah"}'), ('bucket', '{')`);
  expect(await describeService(TELEGRAM)).toMatchObject({ isSaved: false, settings: { hour: 9 } });
  expect((await describeService(BUCKET)).isSaved).toBe(false);
});
