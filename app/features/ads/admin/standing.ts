import type { SiteSettings } from "~/features/settings/site";
import { DAY_MS, dayOf } from "~/lib/days";
import { formatDay, formatNumber } from "~/lib/format";
import type { BadgeTone } from "~/ui/Badge";
import { formatOf, SLOT_LABELS, statusOf, type Ad, type AdStatus, type Slot } from "../ad";

const WARN_BEFORE_END_MS = 3 * DAY_MS;
const WARN_AT_CAP_SHARE = 0.9;

const STATUSES: Record<AdStatus, { label: string; tone: BadgeTone }> = {
  running: { label: "Yayında", tone: "good" },
  scheduled: { label: "Planlandı", tone: "accent" },
  ended: { label: "Süresi doldu", tone: "neutral" },
  capped: { label: "Sınıra ulaştı", tone: "neutral" },
  off: { label: "Kapalı", tone: "neutral" },
  noPicture: { label: "Resmi yok", tone: "warning" },
};

type Splashes = Pick<SiteSettings, "homeSplash" | "gameSplash">;

/** The day of an ad's last instant. */
export const lastDayOf = (endsAt: string) => dayOf(Date.parse(endsAt) - 1);
export const firstDayOf = (startsAt: string) => dayOf(Date.parse(startsAt));

function slotsOf(ad: Ad, site: Splashes): Slot[] {
  const format = formatOf(ad);
  if (format === "banner") return ["home", "gameTop", "gameBottom"];
  if (format === "grid") return ["grid"];
  return (["homeSplash", "gameSplash"] as const).filter((slot) => site[slot]);
}

function warningsOf({ endsAt, maxImpressions, impressions }: Ad, now: number) {
  const warnings = [];
  if (endsAt && Date.parse(endsAt) - now <= WARN_BEFORE_END_MS) warnings.push("Süresi dolmak üzere");
  if (maxImpressions && impressions >= maxImpressions * WARN_AT_CAP_SHARE) {
    warnings.push(`Sınıra ${formatNumber(maxImpressions - impressions)} gösterim kaldı`);
  }
  return warnings;
}

/** In words: whether an ad is showing, where, on what terms, and whether it is about to stop. */
export function standingOf(ad: Ad, site: Splashes, now: number) {
  const status = statusOf(ad, now);
  const slots = slotsOf(ad, site);
  const hasNoPlace = status === "running" && slots.length === 0;
  const details = [
    slots.map((slot) => SLOT_LABELS[slot]).join(", ") || "Splash reklamları Ayarlar'da kapalı",
    ad.startsAt && Date.parse(ad.startsAt) > now && `İlk gün ${formatDay(firstDayOf(ad.startsAt))}`,
    ad.endsAt && `Son gün ${formatDay(lastDayOf(ad.endsAt))}`,
    ad.maxImpressions && `En çok ${formatNumber(ad.maxImpressions)} gösterim`,
  ];
  return {
    ...(hasNoPlace ? { label: "Gösterilmiyor", tone: "warning" as const } : STATUSES[status]),
    details: details.filter(Boolean).join(" · "),
    warnings: status === "running" ? warningsOf(ad, now) : [],
  };
}
