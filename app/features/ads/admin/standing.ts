import { DAY_MS } from "~/lib/input/days";
import { formatDay, formatNumber } from "~/lib/input/format";
import { firstDayOf, lastDayOf } from "~/lib/input/range";
import type { BadgeTone } from "~/ui/Badge";
import { statusOf, verifiedImpressions, type Ad, type AdStatus } from "../ad";
import { campaignStatusOf, formatSlots, type Campaign, type CampaignStatus } from "../campaigns/campaign";
import { firstRunOf, fittingSlots, slotsOf, type Splashes } from "../lineup";

const WARN_BEFORE_END_MS = 3 * DAY_MS;
const WARN_AT_CAP_SHARE = 0.9;

export interface Standing {
  label: string;
  tone: BadgeTone;
}

export const NOT_SHOWN: Standing = { label: "Gösterilmiyor", tone: "warning" };

const STATUSES: Record<AdStatus, Standing> = {
  running: { label: "Yayında", tone: "good" },
  scheduled: { label: "Planlandı", tone: "accent" },
  ended: { label: "Süresi doldu", tone: "neutral" },
  capped: { label: "Sınıra ulaştı", tone: "neutral" },
  off: { label: "Kapalı", tone: "neutral" },
  noPicture: { label: "Resmi yok", tone: "warning" },
};

/** For an ad that would run, were it not for its campaign. */
const BY_CAMPAIGN_STATUS: Record<CampaignStatus, Standing> = {
  running: STATUSES.running,
  scheduled: STATUSES.scheduled,
  ended: { label: "Kampanyası bitti", tone: "neutral" },
  delivered: { label: "Kampanyası tamamlandı", tone: "neutral" },
  paused: { label: "Kampanyası duraklatıldı", tone: "neutral" },
};

function warningsOf(ad: Ad, now: number) {
  const { endsAt, maxImpressions } = ad;
  const impressions = verifiedImpressions(ad);
  const warnings = [];
  if (endsAt && Date.parse(endsAt) - now <= WARN_BEFORE_END_MS) warnings.push("Süresi dolmak üzere");
  if (maxImpressions && impressions >= maxImpressions * WARN_AT_CAP_SHARE) {
    warnings.push(`Sınıra ${formatNumber(maxImpressions - impressions)} gösterim kaldı`);
  }
  return warnings;
}

/** An ad's status badge, details and warnings. `blocker` says why it or its campaign isn't seen although it runs. */
export function standingOf(ad: Ad, site: Splashes, now: number, campaign?: Campaign, blocker?: string) {
  const status = statusOf(ad, now);
  const slots = slotsOf(ad, campaign, site);
  const isSwitchedOff = !campaign || fittingSlots(ad, campaign).length > 0;
  const campaignStatus = campaign ? campaignStatusOf(campaign, now) : "running";
  const hindrance = status === "running" && campaignStatus === "running" && slots.length > 0 && blocker;
  const missesCampaign =
    campaign &&
    (campaignStatus === "running" || campaignStatus === "scheduled") &&
    (status === "running" || status === "scheduled") &&
    !firstRunOf(ad, campaign, now);
  const isNotShown = hindrance || missesCampaign || (status === "running" && slots.length === 0);
  const details = [
    formatSlots(slots) ||
      (isSwitchedOff
        ? "Splash reklamları Ayarlar'da kapalı"
        : `Kampanyanın alanlarına uymuyor; uyduğu alanlar: ${formatSlots(fittingSlots(ad))}`),
    hindrance,
    missesCampaign && "Tarihleri kampanyanın dışında",
    ad.startsAt && Date.parse(ad.startsAt) > now && `İlk gün ${formatDay(firstDayOf(ad.startsAt))}`,
    ad.endsAt && `Son gün ${formatDay(lastDayOf(ad.endsAt))}`,
    ad.maxImpressions && `En çok ${formatNumber(ad.maxImpressions)} gösterim`,
  ];
  return {
    ...(isNotShown
      ? NOT_SHOWN
      : status === "running"
        ? BY_CAMPAIGN_STATUS[campaignStatus]
        : STATUSES[status]),
    details: details.filter(Boolean).join(" · "),
    warnings: status === "running" ? warningsOf(ad, now) : [],
  };
}
