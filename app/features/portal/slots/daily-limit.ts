// A campaign's limit of splashes for one visitor in a day. The browser keeps the count, so pages stay the same for everyone.
import { readStored, store } from "~/lib/runtime/storage";
import type { DailyLimit, Place } from "../portal";

const KEY = "splashesToday";

/** Importing `days.ts` would put all of it in every visitor's script. */
const today = () => new Date().toLocaleDateString("tr", { timeZone: "Europe/Istanbul" });

/** One campaign's id for each splash that was shown today. Another day's list is dropped at the next write. */
function readShown(): unknown[] {
  const stored = readStored("localStorage", KEY) as { day?: unknown; shown?: unknown } | null;
  return stored?.day === today() && Array.isArray(stored.shown) ? stored.shown : [];
}

export const isReached = (limit?: DailyLimit) =>
  limit !== undefined && readShown().filter((id) => id === limit.campaignId).length >= limit.splashes;

/** The first of the page's choices that this visitor may still get. */
export const withinLimit = (place: Place): Place =>
  place.adId !== undefined && place.nextChoice && isReached(place.dailyLimit)
    ? withinLimit(place.nextChoice)
    : place;

export const limitOf = ({ dataset }: HTMLDialogElement): DailyLimit | undefined =>
  dataset.limit ? JSON.parse(dataset.limit) : undefined;

/** Opens a splash, before hydration or after it. It uses up one of its limit once its picture is there. */
export function openSplash(splash: HTMLDialogElement) {
  splash.showModal();
  // The dialog takes the focus. If the ad had it, a key that was meant for the page would click it.
  splash.focus();
  splash.dataset.openedAt = `${Date.now()}`;

  const limit = limitOf(splash);
  const picture = splash.querySelector("img");
  function count() {
    if (limit && splash.open)
      store("localStorage", KEY, { day: today(), shown: [...readShown(), limit.campaignId] });
  }
  // A picture that has come already may still fire its event, so it is one or the other.
  if (picture?.complete && picture.naturalWidth) count();
  else picture?.addEventListener("load", count, { once: true });
}
