import { LRUCache } from "lru-cache";
import { db } from "~db/connection";
import { DAY_MS } from "~/lib/days";
import { remembered } from "~/lib/freshness.server";
import { formatOf, statusOf, type Ad, type AdFormat } from "./ad";
import { listAds } from "./ads.server";

/** Picks one item by a ticket from 0 to 1, each item holding a part of that range in proportion to its weight. */
export function drawByWeight<Item extends { weight: number }>(items: Item[], ticket = Math.random()) {
  let left = ticket * items.reduce((sum, item) => sum + item.weight, 0);
  return items.find((item) => (left -= item.weight) < 0);
}

const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;
const lastTickets = new LRUCache<string, number>({ max: 2000 });

/** The tickets of one place spread evenly, so weights hold over twenty draws where chance would take hundreds. */
export function nextTicket(place: string) {
  const ticket = ((lastTickets.get(place) ?? Math.random()) + GOLDEN_STEP) % 1;
  lastTickets.set(place, ticket);
  return ticket;
}

/** The counters in here are as of the last change; reaching a cap is such a change. */
const getAds = remembered("ads", async () => {
  const ads = await listAds();
  return { ads, byId: new Map(ads.map((ad) => [ad._id, ad])) };
});

export const isKnownAd = async (id: string) => (await getAds()).byId.has(id);

function createLineup(ads: Ad[], now: number) {
  const running = ads.filter((ad) => statusOf(ad, now) === "running");
  const of = (format: AdFormat) => running.filter((ad) => formatOf(ad) === format);
  const turns = ads.flatMap((ad) => [ad.startsAt, ad.endsAt]).map((iso) => (iso ? Date.parse(iso) : 0));
  return {
    source: ads,
    madeAt: now,
    running,
    banner: of("banner"),
    splash: of("splash"),
    grid: of("grid"),
    /** When the next ad starts or ends. */
    goodUntil: turns.reduce((first, turn) => (turn > now ? Math.min(first, turn) : first), Infinity),
  };
}

let lineup: ReturnType<typeof createLineup> | undefined;

/** The ads that are running at this instant. */
export async function getLineup() {
  const { ads } = await getAds();
  const now = Date.now();
  // A lineup from the future was made before the clock was set back.
  if (lineup?.source !== ads || now >= lineup.goodUntil || now < lineup.madeAt)
    lineup = createLineup(ads, now);
  return lineup;
}

/** A page that is still open may show an ad that was just deleted, so its link works for one more day. */
export async function findAdTarget(id: string) {
  const row = await db
    .selectFrom("ads")
    .select(["href", "deleted_at"])
    .where("id", "=", id)
    .executeTakeFirst();
  return row && (row.deleted_at ?? Infinity) > Date.now() - DAY_MS ? row.href : undefined;
}

/** What anyone may know about an ad. */
export const toPublicAd = ({ _id, name, href, imageUrl, adType, isActive, isSplash }: Ad) => ({
  _id,
  name,
  href,
  imageUrl,
  adType,
  isActive,
  isSplash,
});
