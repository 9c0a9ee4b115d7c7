import { db } from "~db/connection";
import { addDays, today } from "~/lib/input/days";
import type { Range } from "~/lib/input/range";
import { daysOf } from "~/lib/input/range";
import { listCampaigns } from "./campaigns.server";
import type { Booking, History } from "./inventory";
import { bySlot, HISTORY_DAYS_NEEDED, HISTORY_DAYS_USED, inventoryOf, shortfallOf } from "./inventory";

/** The last four weeks, or nothing while there is less than one. */
async function readHistory(): Promise<History | undefined> {
  const { first } = await db
    .selectFrom("slot_days")
    .select(db.fn.min("day").as("first"))
    .executeTakeFirstOrThrow();
  if (!first || first > addDays(today(), -HISTORY_DAYS_NEEDED)) return undefined;
  const oldest = addDays(today(), -HISTORY_DAYS_USED);
  const rows = await db.selectFrom("slot_days").selectAll().where("day", ">=", oldest).execute();
  // Counting began at some hour of the first day, so that one isn't whole.
  return daysOf({ from: first >= oldest ? addDays(first, 1) : oldest, to: addDays(today(), -1) }).map(
    (day) => ({
      day,
      chances: bySlot((slot) => rows.find((row) => row.day === day && row.slot === slot)?.chances ?? 0),
    }),
  );
}

/** A paused campaign keeps its booking, since it will want to catch up. */
const listBookings = async () =>
  (await listCampaigns()).filter(
    ({ goalImpressions, endsAt }) => goalImpressions && Date.parse(endsAt) > Date.now(),
  );

export async function getInventory(range: Range) {
  const history = await readHistory();
  return history && inventoryOf(daysOf(range), history, await listBookings(), Date.now());
}

export const isInventoryKnown = async () => (await readHistory()) !== undefined;

/** How many impressions would be lacking with this booking in the place of the campaign `id`. None while that is unknown. */
export async function getShortfall(booking: Booking, id?: string) {
  const history = await readHistory();
  if (!history || !booking.goalImpressions) return 0;
  const others = (await listBookings()).filter(({ _id }) => _id !== id);
  return shortfallOf(booking, history, others, Date.now());
}
