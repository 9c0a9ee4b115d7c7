import { expect, test, vi } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { getShownPages, listPages, pagesTable } from "./pages.server";

// A new field that the index lacks would make every list read through every article.
test("the lists of pages are read from indexes alone", async () => {
  const sqlite = openDatabase(":memory:");
  await migrate();
  const prepare = vi.spyOn(sqlite, "prepare");
  await Promise.all([listPages(), pagesTable("", 1), pagesTable("rehber", 1), getShownPages()]);

  const lists = prepare.mock.calls
    .map(([text]) => text)
    .filter((text) => /from "pages".*order by/s.test(text));
  // A search reads its matches by their ids.
  const whole = lists.filter((text) => !text.includes("json_each"));
  expect(whole).toHaveLength(4);
  for (const text of whole) {
    const plan = sqlite.prepare(`explain query plan ${text.replaceAll("?", "1")}`).all();
    expect(JSON.stringify(plan), text).toContain("COVERING INDEX pages_listed");
  }
});
