import fc from "fast-check";
import { expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { write } from "~db/write";
import { Sums } from "./sums.server";

let sqlite;

test("a key may hold any text, and no two keys are mixed up", async () => {
  sqlite = openDatabase(":memory:");
  await migrate();
  const text = fc.oneof(
    fc.constantFrom("", ",", "a", "a,", ",a", '"', "007", "null", "\0"),
    fc.string({ unit: "binary" }),
  );
  const property = fc.asyncProperty(fc.array(fc.tuple(text, text)), async (keys) => {
    sqlite.exec("delete from left_out_days");
    for (let commit = 0; commit < 2; commit++) {
      const sums = new Sums("left_out_days", ["day", "reason"], ["count"]);
      for (const [day, reason] of keys) sums.add({ day, reason, count: 1 });
      await write((writer) => sums.store(writer));
    }
    const stored = sqlite.prepare("select count from left_out_days where day = ? and reason = ?").pluck();
    for (const [day, reason] of keys)
      expect(stored.get(day, reason)).toBe(
        2 * keys.filter((key) => key[0] === day && key[1] === reason).length,
      );
  });
  await fc.assert(property, {
    seed: 1,
    examples: [
      [
        [
          ["a,", "b"],
          ["a", ",b"],
        ],
      ],
    ],
  });
});
