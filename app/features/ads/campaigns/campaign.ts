import type { FieldWords } from "~/lib/input/format";
import { SLOT_LABELS, type PageSlot } from "../ad";
import { AD_LABELS, AD_WORDS } from "../labels";

/** A deal that holds ads, as the API gives it. */
export interface Campaign {
  _id: string;
  name: string;
  advertiser: string;
  startsAt: string;
  /** The first instant at which it no longer runs. */
  endsAt: string;
  slots: PageSlot[];
  /** It has at most one of these two. With neither, it gets what the others leave. */
  goalImpressions: number | null;
  sharePercent: number | null;
  /** The part of its slots that it has had, once anyone has seen them while it had a share. */
  deliveredPercent: number | null;
  /** What it should have had. That differs from `sharePercent` if the share was changed on the way. */
  duePercent: number | null;
  /** In lira. */
  price: number | null;
  isPaused: boolean;
  /** On our pages, while the ads were in this campaign. */
  impressions: number;
  clicks: number;
  /** Where its pacing starts anew, after a change of terms that would have left it ahead. */
  replanned: { at: string; impressions: number } | null;
  createdAt: string;
}

export const MAX_CAMPAIGN_DAYS = 730;

export type CampaignStatus = "running" | "scheduled" | "ended" | "delivered" | "paused";

export function campaignStatusOf(campaign: Campaign, now: number): CampaignStatus {
  if (campaign.impressions >= (campaign.goalImpressions ?? Infinity)) return "delivered";
  if (Date.parse(campaign.endsAt) <= now) return "ended";
  if (campaign.isPaused) return "paused";
  return Date.parse(campaign.startsAt) > now ? "scheduled" : "running";
}

export const DEAL_LABELS = {
  share: "Alanın bir payı",
  goal: "Belli sayıda gösterim",
  rest: "Boş kalan yer",
};
export type Deal = keyof typeof DEAL_LABELS;

export const dealOf = (campaign?: Pick<Campaign, "goalImpressions" | "sharePercent">): Deal =>
  campaign?.sharePercent ? "share" : campaign?.goalImpressions ? "goal" : "rest";

export const CAMPAIGN_LABELS = {
  name: "Kampanya Adı",
  advertiser: "Reklamveren",
  startsAt: AD_LABELS.startsAt,
  endsAt: AD_LABELS.endsAt,
  slots: "Alanlar",
  goalImpressions: "Gösterim hedefi",
  sharePercent: "Pay (%)",
  deal: "Anlaşmanın türü",
  price: "Ücret (TL)",
  isPaused: "Duraklatıldı",
};

export const CAMPAIGN_MESSAGES = {
  notFound: "Kampanya bulunamadı",
  updateFailed: "Kampanya güncellenemedi",
};

export const formatSlots = (slots: PageSlot[]) => slots.map((slot) => SLOT_LABELS[slot]).join(", ");

export const CAMPAIGN_WORDS: FieldWords = {
  labels: CAMPAIGN_LABELS,
  describe(name, value) {
    if (name === "deal") return DEAL_LABELS[value as Deal];
    return name === "slots"
      ? formatSlots(String(value).split(",") as PageSlot[])
      : AD_WORDS.describe?.(name, value);
  },
};

export const quoteNames = (campaigns: Pick<Campaign, "name">[]) =>
  [...new Set(campaigns.map(({ name }) => `"${name}"`))].join(", ");

const lira = new Intl.NumberFormat("tr-TR", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const formatLira = (value: number) => `${lira.format(value)} TL`;
