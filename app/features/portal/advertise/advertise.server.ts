// What /reklam-ver shows. All of it is public, so nothing here may come from a campaign's own fields.
import { sql } from "kysely";
import { db } from "~db/store";
import { PAGE_SLOTS, type PageSlot } from "~/features/ads/ad";
import { getInventory } from "~/features/ads/campaigns/inventory.server";
import { renderArticle } from "~/features/articles/markdown";
import { DIRECT } from "~/features/counts/audience";
import { isOwnSource } from "~/features/counts/names.server";
import type { SiteSettings } from "~/features/settings/site";
import { getSite } from "~/features/settings/site.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { shareable } from "~/lib/http/sharing.server";
import { addDays, dayOf, firstOfNextMonth, isWithinLast, today } from "~/lib/input/days";
import { completeRange, daysOf, type Range } from "~/lib/input/range";
import { cached, type Topic } from "~/lib/runtime/cache.server";
import { sum } from "~/lib/sum";
import { linkAddresses } from "../contact.server";

const MAX_NAMED_SOURCES = 5;
const DEPENDS_ON: Topic[] = ["site", "ads"];
/** Counts invalidate nothing, so the figures are read again after this long. */
const KEPT_MS = 60_000;

/** The reports' "Son 30 gün". A younger site's range starts with its first count, so that its average is fair. */
async function readTotals() {
  const month = completeRange({}, today());
  const { first } = await db
    .selectFrom("site_days")
    .select(db.fn.min("day").as("first"))
    .executeTakeFirstOrThrow();
  const range = { ...month, from: daysOf(month).find((day) => first && day >= first) ?? month.to };
  const totals = await db
    .selectFrom("site_days")
    .select([sql<number>`total(visitors)`.as("visitors"), sql<number>`total(plays)`.as("plays")])
    .where("day", "in", daysOf(range))
    .executeTakeFirstOrThrow();
  return { range, ...totals };
}

/** Anyone can make up a source with a link's tag, so only the names that we give ourselves are shown. */
async function readSources(range: Range) {
  const rows = await db
    .selectFrom("audience_days")
    .select(["name", sql<number>`sum(count)`.as("visits")])
    .where("day", "in", daysOf(range))
    .where("kind", "=", "source")
    .groupBy("name")
    .orderBy("visits", "desc")
    .execute();
  const named = rows.filter(({ name }) => isOwnSource(name)).slice(0, MAX_NAMED_SOURCES);
  const visitsOf = (some: typeof rows) => sum(some.map(({ visits }) => visits));
  return [
    ...named.map(({ name, visits }) => ({ name: name === DIRECT ? "Doğrudan" : name, visits })),
    { name: "Diğer", visits: visitsOf(rows) - visitsOf(named) },
  ].filter(({ visits }) => visits > 0);
}

const isOffered = (slot: PageSlot, site: SiteSettings) =>
  slot === "homeSplash" || slot === "gameSplash" ? site[slot] : true;

/** Each slot's forecast for the rest of this month and for the next. `months` is empty until there is a forecast. */
async function readSlots(site: SiteSettings) {
  const endOfNextMonth = addDays(firstOfNextMonth(firstOfNextMonth(today())), -1);
  const inventory = (await getInventory({ from: today(), to: endOfNextMonth })) ?? [];
  return PAGE_SLOTS.filter((slot) => isOffered(slot, site)).map((slot) => {
    const months = inventory.map(({ month, slots }) => {
      const { expected = 0, free = 0 } = slots.find((row) => row.slot === slot) ?? {};
      return { month, expected, free: Math.max(0, free) };
    });
    // Only the next month is a whole one.
    return { slot, months, monthly: months.at(-1)?.expected };
  });
}

async function readPage() {
  const readAt = Date.now();
  const site = await getSite();
  const totals = await readTotals();
  const page = {
    site: { name: site.name, logoUrl: site.logoUrl, wideWindows: site.wideWindows },
    article: renderArticle(site.advertiseArticle),
    contact: linkAddresses(site.advertiseContact || site.contactText),
    ...totals,
    sources: await readSources(totals.range),
    slots: await readSlots(site),
  };
  return { page, readAt };
}

const getPage = cached(DEPENDS_ON, readPage, {
  isCurrent: ({ readAt }) => isWithinLast(KEPT_MS, readAt) && dayOf(readAt) === today(),
});

/** What the page shows, and its cache headers. */
export async function loadAdvertisePage() {
  if (!(await getSite()).hasAdvertisePage) throw new AppError("notFound", MESSAGES.pageNotFound);
  const { page, readAt } = await getPage();
  return { page, headers: shareable(DEPENDS_ON, readAt + KEPT_MS) };
}

export type AdvertisePageData = Awaited<ReturnType<typeof readPage>>["page"];
