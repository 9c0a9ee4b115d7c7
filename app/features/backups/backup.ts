import { KB, MB } from "~/lib/constants";
import { formatDay, formatNumber } from "~/lib/input/format";

export const DAILY_BACKUPS_KEPT = 7;

export const RESTORE_LABEL = "Geri Yükle";

const KINDS = {
  before: "Güncellemeden önceki hali",
  replaced: "Geri yüklemeden önceki hali",
  uploaded: "Yüklenen dosya",
};

/** By its file's name, or its key in the bucket. */
export function describeBackup(name: string) {
  const day = /daily-([\d-]+)\./.exec(name)?.[1];
  return day
    ? `${formatDay(day)} günlük yedeği`
    : (Object.entries(KINDS).find(([start]) => name.startsWith(start))?.[1] ?? name);
}

export const formatSize = (bytes: number) =>
  bytes < MB
    ? `${formatNumber(Math.ceil(bytes / KB))} kB`
    : `${formatNumber(Math.round((10 * bytes) / MB) / 10)} MB`;
