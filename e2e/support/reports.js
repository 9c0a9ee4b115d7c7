import { parse } from "csv-parse/sync";
import { wordsOf } from "./panel.js";

/** A report's CSV as objects, by its Turkish headers. */
export const readCsv = (text) => parse(text, { bom: true, delimiter: ";", columns: true });

/**
 * March 2026 for two ads and two games. From the 1st to the 10th our pages counted 1,700 impressions and 28
 * clicks; the days on either side of that are there to be left out.
 */
export async function seedMarch(makara) {
  const coffee = await makara.addAd({ name: "Kahve Dünyası" });
  const books = await makara.addAd({ name: "Kitap Kulübü", adType: "square" });
  const candy = await makara.addGame({ title: "Şeker Çılgınlığı" });
  const pirate = await makara.addGame({ title: "Korsan Adası" });
  const insert = (table, rows) =>
    rows.forEach((row) => makara.sql(`insert into ${table} values (${row.map(() => "?")})`, ...row));
  insert("ad_days", [
    ["2026-02-28", coffee._id, "home", 9000, 900],
    ["2026-03-01", coffee._id, "home", 1200, 15],
    ["2026-03-01", coffee._id, "api", 77, 6],
    ["2026-03-10", coffee._id, "gameTop", 300, 10],
    ["2026-03-10", books._id, "grid", 200, 3],
    ["2026-03-11", books._id, "grid", 9000, 900],
  ]);
  insert("game_days", [
    ["2026-03-01", candy._id, 40, 0],
    ["2026-03-10", candy._id, 2, 0],
    ["2026-03-10", pirate._id, 9, 55],
    ["2026-03-11", pirate._id, 9000, 0],
  ]);
  insert("site_days", [
    ["2026-03-01", 25, 40, 0],
    ["2026-03-10", 8, 11, 55],
    ["2026-03-11", 900, 9000, 0],
  ]);
  insert("left_out_days", [
    ["2026-03-01", "crawler", 12],
    ["2026-03-10", "crawler", 1],
    ["2026-03-10", "repeat", 4],
    ["2026-03-11", "limit", 900],
  ]);
  return { coffee, books, candy, pirate };
}

export const MARCH_NOW = "2026-03-20T12:00:00+03:00";
export const MARCH_RANGE = "from=2026-03-01&to=2026-03-10";

/** The body of a report's table in a browser, as rows of texts. */
export const tableOf = (page, name) =>
  page
    .getByRole("table", { name, exact: true })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

/** A report's totals in a browser, by label. */
export const totalsOf = (page) =>
  page
    .getByRole("region", { name: "Toplamlar" })
    .getByRole("link")
    .evaluateAll((links) =>
      Object.fromEntries(links.map(({ children }) => [children[0].textContent, children[1].textContent])),
    );

/** The same two, from a page's HTML. A list that isn't there has no rows. */
export function tableIn(html, name) {
  const table =
    html.split("<table").find((part) => part.split(">")[0].includes(`aria-label="${name}"`)) ?? "";
  const rows = table.split("</table>")[0].split("<tr>").slice(2);
  return rows.map((row) =>
    [...row.matchAll(/<t[hd]\b[^>]*>(.*?)<\/t[hd]>/gs)].map(([, cell]) => wordsOf(cell).trim()),
  );
}

export function totalsIn(html) {
  const totals = /aria-label="Toplamlar">.*?<\/ul>/s.exec(html)?.[0] ?? "";
  return [...totals.matchAll(/<strong>([^<]*)/g)].map(([, figure]) => figure);
}
