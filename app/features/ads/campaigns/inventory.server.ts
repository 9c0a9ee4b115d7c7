import { db } from "~db/store";
import { groupBy } from "~/lib/group-by";
import { addDays, monthOf, today } from "~/lib/input/days";
import { daysOf, type Range } from "~/lib/input/range";
import { dealOf, type Campaign } from "./campaign";
import { listOpenCampaigns } from "./campaigns.server";
import type { Booking, History } from "./inventory";
import { bySlot, createForecast, effectOf, HISTORY_DAYS_NEEDED, HISTORY_DAYS_USED } from "./inventory";
import { getTraffic } from "./traffic.server";

/** The last four weeks of slot views, or nothing until a week has been counted. */
async function readHistory(): Promise<History | undefined> {
  const { first } = await db
    .selectFrom("slot_days")
    .select(db.fn.min("day").as("first"))
    .executeTakeFirstOrThrow();
  if (!first || first > addDays(today(), -HISTORY_DAYS_NEEDED)) return undefined;
  const oldest = addDays(today(), -HISTORY_DAYS_USED);
  const rows = await db.selectFrom("slot_days").selectAll().where("day", ">=", oldest).execute();
  // The first day is left out, because counting began partway through it.
  const days = daysOf({ from: first >= oldest ? addDays(first, 1) : oldest, to: addDays(today(), -1) });
  return days.map((day) => ({
    day,
    inventory: bySlot((slot) => rows.find((row) => row.day === day && row.slot === slot)?.inventory ?? 0),
  }));
}

const forecastInputOf = async (history: History) => ({
  history,
  traffic: await getTraffic(),
  now: Date.now(),
});

/** Each month of the range by itself, so that a free month can't hide an oversold one. A paused campaign keeps its booking. */
export async function getInventory(range: Range) {
  const history = await readHistory();
  if (!history) return undefined;
  const forecast = createForecast(await forecastInputOf(history), await listOpenCampaigns());
  const days = daysOf(range).filter((day) => day >= today());
  return [...groupBy(days, monthOf)].map(([month, own]) => ({
    month,
    range: { from: own[0], to: own.at(-1) ?? own[0] },
    slots: forecast(own),
  }));
}

/** While the traffic is unknown, every goal is taken to fit, unless shares leave it nothing. */
const ENDLESS: History = [{ day: "2000-01-01", inventory: bySlot(() => 1e12) }];

/** Campaigns with no share, goal or price are ignored, because nothing was promised to them. */
export async function getEffect(booking: Booking, stored?: Campaign) {
  const others = (await listOpenCampaigns()).filter(
    (other) => other._id !== stored?._id && (dealOf(other) !== "rest" || other.price),
  );
  return effectOf(booking, await forecastInputOf((await readHistory()) ?? ENDLESS), others, stored);
}
