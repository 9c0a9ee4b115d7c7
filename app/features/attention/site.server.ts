// The checks of the server and of the day's figures.
import { db } from "~db/store";
import { REPLACED_WAITS } from "~/features/backups/backup";
import { backupFaults } from "~/features/backups/backup.server";
import { findPruneFault } from "~/features/backups/bucket/progress.server";
import { megabytesToFree } from "~/features/backups/room.server";
import { importHold } from "~/features/transfer/steps.server";
import { unknownProxy } from "~/lib/http/caller.server";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { addDays, DAY_MS, isWithinLast, today } from "~/lib/input/days";
import { formatInstant, formatNumber } from "~/lib/input/format";
import { lastStorageFault } from "~/lib/runtime/faults.server";
import { settings } from "~/lib/runtime/settings.server";
import { lineIf, type RequestFacts } from "./concern";

export function counting() {
  if (!lastStorageFault) return [];
  const { at, message } = lastStorageFault;
  return lineIf("counting", "stopped", `Site açık ama sayım durdu (${formatInstant(at)}): ${message}`);
}

export async function backups() {
  const { daily } = backupFaults;
  const toFree = await megabytesToFree();
  const to = SCREENS.backup.path;
  const failure = daily && `Günlük yedek alınamadı (${formatInstant(daily.at)}): ${daily.message}`;
  if (failure) return lineIf("backup", "broken", failure, to);
  const text = `Sunucunun diskinde yer azalıyor; en az ${formatNumber(toFree)} MB yer açmazsanız önce eski yedekler silinir, sonra yeni yedek alınamaz.`;
  return lineIf("disk", "coming", toFree > 0 && text, to);
}

export function replacedSite() {
  const text = backupFaults.replaced && `${REPLACED_WAITS} ${backupFaults.replaced.message}`;
  return lineIf("replaced", "broken", text, SCREENS.backup.path);
}

export async function bucket() {
  const to = SCREENS.backup.path;
  if (backupFaults.bucket)
    return lineIf("bucket", "broken", `Yedek uzak depoya gönderilemiyor: ${backupFaults.bucket.message}`, to);
  const cause = await findPruneFault();
  return lineIf("pruning", "coming", cause && `Depodaki eski yedekler silinemiyor: ${cause}`, to);
}

export function heldImport() {
  const { cause } = importHold();
  const text = `Bir içe aktarma yarıda bekliyor ve sorun giderilince kendiliğinden sürecek: ${cause}`;
  return lineIf("import", "broken", cause && text);
}

export function proxy({ isForwarded }: RequestFacts) {
  const fix = (count: number) =>
    `sunucudaki .env dosyasına TRUST_PROXY=${count} yazıp Makara’yı yeniden başlatın.`;
  if (isWithinLast(DAY_MS, unknownProxy.seenAt)) {
    const text = `TRUST_PROXY=0 olduğu için tüm ziyaretçiler tek bir adres sayılıyor; sitenin önünde nginx varsa ${fix(1)}`;
    return lineIf("proxy", "losing", text);
  }
  const text = `Bu sayfa, arada nginx gibi bir program olmadan açıldı; ziyaretçiler de siteye böyle ulaşıyorsa ${fix(0)}`;
  return lineIf("proxy", "broken", settings.TRUST_PROXY > 0 && isForwarded === false && text);
}

/** With fewer visitors on a usual day, a drop to half can be chance. */
const MIN_USUAL_VISITORS = 50;

/** The lower of the two middle values, so that one spike among few weeks isn't taken for the usual. */
const lowMedian = (counts: number[]) => counts.toSorted((a, b) => a - b)[(counts.length - 1) >> 1] ?? 0;

export async function visitors() {
  const [yesterday = "", ...earlier] = [1, 8, 15, 22, 29].map((ago) => addDays(today(), -ago));
  const rows = await db
    .selectFrom("site_days")
    .select(["day", "visitors"])
    .where("day", "in", [yesterday, ...earlier])
    .execute();
  const before = rows.filter(({ day }) => day !== yesterday).map(({ visitors }) => visitors);
  const came = rows.find(({ day }) => day === yesterday)?.visitors ?? 0;
  const usual = lowMedian(before);
  if (before.length < 2 || usual < MIN_USUAL_VISITORS || came >= usual / 2) return [];
  const text = `Dün ${formatNumber(came)} ziyaretçi geldi; haftanın o günü olağan sayı ${formatNumber(usual)}.`;
  return lineIf("visitors", "losing", text, screenUrl("reports", { range: "yesterday" }));
}
