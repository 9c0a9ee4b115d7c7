import { db } from "~db/connection";
import { DAY_MS } from "~/lib/days";
import { newId } from "~/lib/random.server";
import { remembered } from "~/lib/revision.server";
import { placementOf, statusOf, type Ad, type PageSlot, type Placement, type Showing } from "./ad";
import { listAds } from "./ads.server";
import { drawByWeight } from "./draw";

/** The counters in here are as of the last change; reaching a cap is such a change. */
const getAds = remembered(async () => {
  const ads = await listAds();
  return { ads, byId: new Map(ads.map((ad) => [ad._id, ad])) };
});

export const isKnownAd = async (id: string) => (await getAds()).byId.has(id);

function createLineup(ads: Ad[], now: number) {
  const running = ads.filter((ad) => statusOf(ad, now) === "running");
  const of = (placement: Placement) => running.filter((ad) => placementOf(ad) === placement);
  const turns = ads.flatMap((ad) => [ad.startsAt, ad.endsAt]).map((iso) => (iso ? Date.parse(iso) : 0));
  return {
    source: ads,
    running,
    banner: of("banner"),
    splash: of("splash"),
    grid: of("grid"),
    /** When the next campaign starts or ends. */
    goodUntil: turns.reduce((first, turn) => (turn > now ? Math.min(first, turn) : first), Infinity),
  };
}

let lineup: ReturnType<typeof createLineup> | undefined;

/** The ads that are running at this instant. */
export async function getLineup() {
  const { ads } = await getAds();
  const now = Date.now();
  if (lineup?.source !== ads || now >= lineup.goodUntil) lineup = createLineup(ads, now);
  return lineup;
}

/**
 * Part of every ad link, and renewed at each counted click. A second tap on the same link is thereby told
 * from a click on a later showing, while pages stay the same for everyone and keep their ETags.
 */
let linkMark = "";
export function renewLinkMark() {
  linkMark = newId().slice(0, 6);
}
renewLinkMark();

/** Draws an ad for a slot on our pages, avoiding `other` when there is a choice. Counts nothing. */
export function drawShowing(candidates: Ad[], slot: PageSlot, other?: Showing): Showing | undefined {
  const ad = drawByWeight(candidates.filter(({ _id }) => _id !== other?.adId)) ?? candidates[0];
  return (
    ad && {
      adId: ad._id,
      name: ad.name,
      imageUrl: ad.imageUrl,
      slot,
      link: `/go/${ad._id}?slot=${slot}&m=${linkMark}`,
    }
  );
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
