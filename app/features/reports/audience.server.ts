import { sql } from "kysely";
import { db } from "~db/connection";
import { DIRECT, MAX_NAMES_A_DAY, NO_PAGE, OTHER, type AudienceList } from "~/features/counts/audience";
import { listCategories } from "~/features/games/categories/categories.server";
import { getShelf } from "~/features/games/shelf.server";
import { fold } from "~/lib/fold";
import { pathOf } from "~/lib/paths";
import { daysOf, type Range } from "~/lib/range";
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
    for (const row of rows) addTo(sums, row);
  }
  return [...sums.values()];
}

function addTo(sums: Map<string, Sum>, row: Sum, key = row.name) {
  const sum = sums.get(key);
  if (!sum) return void sums.set(key, row);
  sum.count += row.count;
  sum.players += row.players;
}

/** A page that has gone since is named by its address. */
async function loadPageNames() {
  const { byId } = await getShelf();
  const names = new Map([
    [pathOf("home"), "Ana sayfa"],
    [NO_PAGE, "Bulunamayan bir sayfa"],
    ...(await listCategories()).map(
      ({ slug, name }) => [pathOf("category", slug), `Kategori: ${name}`] as const,
    ),
  ]);
  const gamePath = pathOf("game");
  return (path: string) =>
    names.get(path) ?? ((path.startsWith(gamePath) && byId.get(path.slice(gamePath.length))?.title) || path);
}

const byCount = (a: Sum, b: Sum) => b.count - a.count || (a.name < b.name ? -1 : 1);

/** Terms that the search takes for the same are one row, in their most frequent spelling. */
function mergeSpellings(sums: Sum[]) {
  const merged = new Map<string, Sum>();
  for (const sum of sums.sort(byCount)) addTo(merged, sum, fold(sum.name));
  return [...merged.values()];
}

/** The rows that are kept, and then all the others in one. */
export function withRest(rows: AudienceRow[], isKept: (row: AudienceRow, index: number) => boolean) {
  const rest = { name: OTHER, label: "Diğer", count: 0, players: 0 };
  const kept = rows.filter((row, index) => {
    if (row.name !== OTHER && isKept(row, index)) return true;
    rest.count += row.count;
    rest.players += row.players;
  });
  return kept.length < rows.length ? [...kept, rest] : kept;
}

/** The most frequent names first. */
export async function getAudienceList(list: AudienceList, range: Range, length: number) {
  const sums = await sumByName(list, daysOf(range));
  const labelOf =
    list === "landing" ? await loadPageNames() : (name: string) => (name === DIRECT ? "Doğrudan" : name);
  const rows = (list === "search" || list === "emptySearch" ? mergeSpellings(sums) : sums)
    .sort((a, b) => Number(a.name === OTHER) - Number(b.name === OTHER) || byCount(a, b))
    .map((sum) => Object.assign(sum, { label: labelOf(sum.name) }));
  return withRest(rows, (_, index) => index < length);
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
