// Which ads' pictures don't load. Only visitors' reports and our own checks tell: a page that was sent proves nothing,
// because no person may have seen it.
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { findMarks } from "~/features/links/marks.server";
import type { Ad } from "./ad";

const FAILURES_IN_A_ROW = 20;

const reports = kept(() => new LRUCache<string, { failures: number; seenAt: number }>({ max: 5000 }));

/** An ad that is given another picture starts afresh. */
export const pictureKeyOf = ({ _id, imageUrl }: Pick<Ad, "_id" | "imageUrl">) => `${_id} ${imageUrl}`;
const reportsOn = (key: string) => reports().get(key) ?? { failures: 0, seenAt: 0 };

export function recordPicture(key: string, isFailed = false) {
  const { failures, seenAt } = reportsOn(key);
  reports().set(key, isFailed ? { failures: failures + 1, seenAt } : { failures: 0, seenAt: Date.now() });
}

/** Whether the picture has failed to load many times since anyone saw it. */
export const isFailing = (ad: Ad) => reportsOn(pictureKeyOf(ad)).failures >= FAILURES_IN_A_ROW;

/** Returns a function that tells whether the picture of one of these ads is dead. */
export async function findDeadPictures(ads: Ad[]) {
  const markOf = await findMarks(ads.map(({ imageUrl }) => imageUrl));
  return (ad: Ad) =>
    isFailing(ad) || (markOf("picture", ad.imageUrl)?.checked_at ?? -1) >= reportsOn(pictureKeyOf(ad)).seenAt;
}
