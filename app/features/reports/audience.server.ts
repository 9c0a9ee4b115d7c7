import { sql } from "kysely";
import { db } from "~db/store";
import { DIRECT, MAX_NAMES_A_DAY, NO_PAGE, OTHER, type AudienceList } from "~/features/counts/audience";
import { listCategories } from "~/features/games/categories/categories.server";
import { getProviders, getVisibleGames } from "~/features/games/visible-games.server";
import { fold } from "~/lib/input/fold";
import { pathOf } from "~/lib/http/paths";
import { daysOf, type Range } from "~/lib/input/range";
import type { AudienceRow } from "./audience";
import { inSlices } from "./slices.server";

type Sum = Pick<AudienceRow, "name" | "count" | "players">;

async function sumByName(list: AudienceList, days: string[]) {
  const sums = new Map<string, Sum>();
  for await (const slice of inSlices(days, 2 * MAX_NAMES_A_DAY)) {
    const rows = await db
      .selectFrom("audience_days")
      .select(["name", sql<number>`sum(count)`.as("count"), sql<number>`sum(players)`.as("players")])
      .where("day", "in", slice)
      .where("kind", "=", list)
      .groupBy("name")
      .execute();
    for (const row of rows) {
      const sum = sums.get(row.name);
      if (sum) add(sum, row);
      else sums.set(row.name, row);
    }
  }
  return [...sums.values()];
}

function add(sum: Sum, more: Sum) {
  sum.count += more.count;
  sum.players += more.players;
  return sum;
}

/** A page that has gone since is named by its address. */
async function loadPageNames() {
  const { byId } = await getVisibleGames();
  const names = new Map([
    [pathOf("home"), "Ana sayfa"],
    [NO_PAGE, "Bulunamayan bir sayfa"],
    ...(await listCategories()).map(
      ({ slug, name }) => [pathOf("category", slug), `Kategori: ${name}`] as const,
    ),
    ...(await getProviders()).map(
      ({ slug, name }) => [pathOf("provider", slug), `Sağlayıcı: ${name}`] as const,
    ),
  ]);
  const gamePath = pathOf("game");
  return (path: string) =>
    names.get(path) ?? ((path.startsWith(gamePath) && byId.get(path.slice(gamePath.length))?.title) || path);
}

const byCount = (a: Sum, b: Sum) => b.count - a.count || (a.name < b.name ? -1 : 1);

/** Folding or ranking a name is as much work as summing a dozen rows. */
const fewAtATime = (sums: Sum[]) => inSlices(sums, 12);

/** Terms that the search takes for the same are one row, in their most frequent spelling. */
async function mergeSpellings(sums: Sum[]) {
  const spellings = new Map<string, Sum[]>();
  for await (const slice of fewAtATime(sums))
    for (const sum of slice) {
      const key = fold(sum.name);
      const same = spellings.get(key);
      if (same) same.push(sum);
      else spellings.set(key, [sum]);
    }
  return [...spellings.values()].map((same) => same.sort(byCount).reduce(add));
}

/** A year can hold 180,000 names, and sorting them all at once would keep visitors waiting. */
async function mostFrequent(sums: Sum[], length: number) {
  let best: Sum[] = [];
  for await (const slice of fewAtATime(sums)) {
    const last = best[length - 1];
    const better = slice.filter((sum) => sum.name !== OTHER && (!last || byCount(sum, last) < 0));
    best = [...best, ...better].sort(byCount).slice(0, length);
  }
  return best;
}

/** The rows that are kept, and then all the others in one. */
export function withRest(kept: AudienceRow[], all: Sum[]) {
  const names = new Set(kept.map(({ name }) => name));
  const others = all.filter(({ name }) => !names.has(name));
  const rest = { ...others.reduce(add, { name: OTHER, count: 0, players: 0 }), label: "Diğer" };
  return others.length > 0 ? [...kept, rest] : kept;
}

/** The most frequent names first. */
export async function getAudienceList(list: AudienceList, range: Range, length: number) {
  const stored = await sumByName(list, daysOf(range));
  const sums = list === "search" || list === "emptySearch" ? await mergeSpellings(stored) : stored;
  const labelOf =
    list === "landing" ? await loadPageNames() : (name: string) => (name === DIRECT ? "Doğrudan" : name);
  const kept = (await mostFrequent(sums, length)).map((sum) => ({ ...sum, label: labelOf(sum.name) }));
  return withRest(kept, sums);
}

export async function countTurnedAway(range: Range) {
  const { count } = await db
    .selectFrom("audience_days")
    .select(sql<number>`total(count)`.as("count"))
    .where("day", "in", daysOf(range))
    .where("kind", "=", "gate")
    .executeTakeFirstOrThrow();
  return count;
}
