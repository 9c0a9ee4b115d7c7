import { KB, MB } from "~/lib/constants";
import { dayOf, timeOf } from "~/lib/input/days";
import { formatDay, formatInstant, formatNumber } from "~/lib/input/format";

export const DAILY_BACKUPS_KEPT = 7;

/** The backup from before a restore is kept while it is one of the latest, or no older than these days. */
export const REPLACED_KEPT = { latest: 3, days: 30 };

export const REPLACED_WAITS =
  "Sitenin geri yüklemeden önceki hali sunucuda duruyor ama henüz yedek dosyasına çevrilemedi; yeniden denenecek.";

export const RESTORE_LABEL = "Geri Yükle";

/** What a backup holds. */
export interface Contents {
  /** The time of its data. */
  at: number;
  /** A backup of an earlier release doesn't state these, so they are known only once it has been unpacked. */
  counts?: { games: number; pages: number; ads: number };
}

export interface Backup extends Contents {
  /** The file says nothing about itself, so `at` is only when it was written. */
  isUnreadable?: boolean;
  /** A file's name on the server, or a key in the bucket. */
  name: string;
  size: number;
  /** An earlier release's key in the bucket has no time, so `at` is only the start of its day. */
  isDayOnly?: boolean;
}

export const titleOf = ({ at, isDayOnly }: Pick<Backup, "at" | "isDayOnly">) =>
  isDayOnly ? `${formatDay(dayOf(at))} günlük yedeği` : `${formatInstant(at)} yedeği`;

export const describeCounts = ({ counts }: Contents) =>
  counts &&
  `${formatNumber(counts.games)}\u00a0oyun, ${formatNumber(counts.pages)}\u00a0yazı, ${formatNumber(counts.ads)}\u00a0reklam`;

/** How a sentence names a backup, as in "09.03.2026 14:05 yedeği (24 oyun, 3 yazı, 2 reklam)". */
export const describeBackup = (contents: Contents) =>
  contents.counts ? `${titleOf(contents)} (${describeCounts(contents)})` : titleOf(contents);

const REASONS = {
  "daily-": "Günlük yedek",
  "before-": "Güncellemeden önceki hali",
  "replaced-": "Geri yüklemeden önceki hali",
  uploaded: "Yüklenen dosya",
};

/** Why a file on the server is there. One that somebody else has put there goes by its name. */
export const reasonFor = (name: string) =>
  Object.entries(REASONS).find(([start]) => name.startsWith(start))?.[1] ?? name;

/** A daily backup that was deleted would only be made again. */
export const isDeletable = (name: string) => !name.startsWith("daily-");

/** As in "makara-2026-03-09-1405-24-oyun-3-yazi-2-reklam.tar.gz". */
export function downloadNameOf({ at, counts: { games, pages, ads } }: Required<Contents>) {
  const time = `${dayOf(at)}-${timeOf(at).replace(":", "")}`;
  return `makara-${time}-${games}-oyun-${pages}-yazi-${ads}-reklam.tar.gz`;
}

export const formatSize = (bytes: number) =>
  bytes < MB
    ? `${formatNumber(Math.ceil(bytes / KB))}\u00a0kB`
    : `${formatNumber(Math.round((10 * bytes) / MB) / 10)}\u00a0MB`;
