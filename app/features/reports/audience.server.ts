import { sql } from "kysely";
import { db } from "~db/connection";
import { DIRECT, MAX_NAMES_A_DAY, NO_PAGE, OTHER, type AudienceList } from "~/features/counts/audience";
import { listCategories } from "~/features/games/categories/categories.server";
import { getShelf } from "~/features/games/shelf.server";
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

function addTo(sums: Map<string, Sum>, row: Sum) {
  const sum = sums.get(row.name);
  if (!sum) return void sums.set(row.name, row);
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

/** The most frequent names, and then all the others in one row. */
export async function getAudienceList(
  list: AudienceList,
  range: Range,
  length: number,
): Promise<AudienceRow[]> {
  const sums = (await sumByName(list, daysOf(range))).sort(
    (a, b) =>
      Number(a.name === OTHER) - Number(b.name === OTHER) || b.count - a.count || (a.name < b.name ? -1 : 1),
  );
  const top = new Map<string, Sum>();
  for (const [index, sum] of sums.entries()) addTo(top, index < length ? sum : { ...sum, name: OTHER });

  const labelOf =
    list === "landing" ? await loadPageNames() : (name: string) => (name === DIRECT ? "Doğrudan" : name);
  return [...top.values()].map((sum) => ({
    ...sum,
    label: sum.name === OTHER ? "Diğer" : labelOf(sum.name),
  }));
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
