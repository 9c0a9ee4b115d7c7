import { readFileSync } from "node:fs";
import { fold } from "../../app/lib/input/fold";

const NEWEST_FIRST = readFileSync(new URL("../../app/features/catalogue/games.tsv", import.meta.url), "utf8")
  .split("\n")
  .slice(1, -1)
  .map((line) => line.split("\t"))
  .map(([title, symbol, ...facts]) => ({ title, symbol, key: fold(title), released: facts[5] }))
  .sort((a, b) => b.released.localeCompare(a.released));

/** Leaves a bulk add only its first `count` games. A whole one takes seconds. */
export function addCatalogueExcept(makara, count) {
  const games = NEWEST_FIRST.slice(count);
  makara.sql(
    `insert or ignore into games (id, batch, title, title_key, created_at, updated_at)
    select value ->> 'symbol', 0, value ->> 'title', value ->> 'key', 1, 1 from json_each(?)
    where not exists (select 1 from games
      where deleted_at is null and instr(iframe_url, '=' || (value ->> 'symbol') || '&'))`,
    JSON.stringify(games),
  );
}
