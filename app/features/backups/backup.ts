import { KB, MB } from "~/lib/constants";
import { formatDay, formatInstant, formatNumber } from "~/lib/input/format";

export const DAILY_BACKUPS_KEPT = 7;

export const RESTORE_LABEL = "Geri Yükle";

const KINDS = {
  before: "Güncellemeden önceki hali",
  replaced: "Geri yüklemeden önceki hali",
  uploaded: "Yüklenen dosya",
};

/** A backup's label, from its file's name or its key in the bucket. */
export function describeBackup(name: string) {
  const day = /daily-([\d-]+)\./.exec(name)?.[1];
  return day
    ? `${formatDay(day)} günlük yedeği`
    : (Object.entries(KINDS).find(([start]) => name.startsWith(start))?.[1] ?? name);
}

const formatSize = (bytes: number) =>
  bytes < MB
    ? `${formatNumber(Math.ceil(bytes / KB))}\u00a0kB`
    : `${formatNumber(Math.round((10 * bytes) / MB) / 10)}\u00a0MB`;

export const describeFile = ({ at, size }: { at: number; size: number }) =>
  `${formatInstant(at)} · ${formatSize(size)}`;
