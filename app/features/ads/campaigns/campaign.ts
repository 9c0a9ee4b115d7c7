import { labelsOf, type FieldsIn, type Values } from "~/features/items/fields";
import type { ItemType } from "~/features/items/item";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { addDays, isDay, monthOf } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { formatDay, formatMonth } from "~/lib/input/format";
import { lengthOf } from "~/lib/input/range";
import { MAX_IMPRESSIONS, PAGE_SLOT_LABELS, SLOT_LABELS, type PageSlot } from "../ad";

/** A campaign has a goal, a share or neither. With neither, it gets what the others leave. */
export const CAMPAIGN_FIELDS = {
  name: {
    type: "name",
    label: "Kampanya Adı",
    column: "name",
    maxChars: MAX_NAME_CHARS,
    isRequired: true,
    invalidates: [],
  },
  advertiser: {
    type: "name",
    label: "Reklamveren",
    column: "advertiser",
    maxChars: MAX_NAME_CHARS,
    isRequired: true,
    invalidates: [],
  },
  startsAt: {
    type: "instant",
    label: "Başlangıç",
    column: "starts_at",
    isEnd: false,
    isRequired: true,
    invalidates: [],
  },
  endsAt: {
    type: "instant",
    label: "Bitiş",
    column: "ends_at",
    isEnd: true,
    isRequired: true,
    invalidates: [],
  },
  slots: {
    type: "choices",
    label: "Alanlar",
    column: "slots",
    choices: PAGE_SLOT_LABELS,
    errorIfNone: "En az bir alan seçin",
    isRequired: true,
    invalidates: [],
  },
  goalImpressions: {
    type: "wholeNumber",
    label: "Gösterim Hedefi",
    column: "goal_impressions",
    min: 1,
    max: MAX_IMPRESSIONS,
    default: null,
    invalidates: [],
  },
  sharePercent: {
    type: "wholeNumber",
    label: "Pay (%)",
    column: "share_percent",
    min: 1,
    max: 100,
    default: null,
    invalidates: [],
  },
  /** The visitor's own browser keeps the count. */
  maxDailySplashes: {
    type: "wholeNumber",
    label: "Ziyaretçi Başına Günlük Splash",
    column: "max_daily_splashes",
    min: 1,
    max: 100,
    default: null,
    invalidates: [],
  },
  price: {
    type: "price",
    label: "Ücret (TL)",
    column: "price",
    max: 1_000_000_000,
    default: null,
    invalidates: [],
  },
  isPaid: { type: "flag", label: "Ödendi", column: "is_paid", default: false, invalidates: [] },
  isPaused: { type: "flag", label: "Duraklatıldı", column: "is_paused", default: false, invalidates: [] },
} as const satisfies FieldsIn<"campaigns">;

export const CAMPAIGN = {
  kind: "campaign",
  table: "campaigns",
  idColumn: "id",
  nameField: "name",
  fields: CAMPAIGN_FIELDS,
  idPrefix: "",
  invalidates: () => ["ads", "draws"],
} as const satisfies ItemType;

export type CampaignFields = Values<typeof CAMPAIGN_FIELDS>;

/** A deal that holds ads, as the API gives it. */
export interface Campaign extends CampaignFields {
  _id: string;
  /** The share of its slots' views that it got. Null until a slot was seen while it had a share. */
  deliveredPercent: number | null;
  /** The share that it was due, which differs from `sharePercent` if that was changed midway. */
  duePercent: number | null;
  /** On our pages, while the ads were in this campaign. */
  impressions: number;
  clicks: number;
  /** The point from which pacing restarts, after new terms that would have left it ahead of plan. */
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

export const isOver = (status: CampaignStatus) => status === "ended" || status === "delivered";

type Sold = Pick<Campaign, "advertiser">;
export const isSameAdvertiser = (one: Sold, other: Sold) => fold(one.advertiser) === fold(other.advertiser);

/** Whether an edit would put one advertiser's pictures and figures under another's name. */
export const handsOnReport = (stored: Campaign, edited: Sold) =>
  stored.impressions > 0 && !isSameAdvertiser(stored, edited);

/** The name of a deal that is given none, as in "Kahve Durağı Mayıs 2027". A month from 29 April is May's, and a shorter deal has its first day. */
export function usualNameOf({
  advertiser,
  startsAt,
  endsAt,
}: Record<"advertiser" | "startsAt" | "endsAt", string>) {
  // A form that lacks the advertiser is refused for that alone.
  const name = advertiser.trim() || "Kampanya";
  if (!isDay(startsAt) || !isDay(endsAt)) return name;
  const days = Math.max(0, Math.min(30, lengthOf({ from: startsAt, to: endsAt })));
  const when =
    days < 28 ? formatDay(startsAt) : formatMonth(monthOf(addDays(startsAt, Math.floor(days / 2))));
  return name.length + when.length < MAX_NAME_CHARS ? `${name} ${when}` : name;
}

export const RENEW_LABEL = "Yenile";

export const DEAL_LABELS = {
  share: "Alan Payı",
  goal: "Gösterim Sayısı",
  rest: "Boş Kalan Yer",
};
export type Deal = keyof typeof DEAL_LABELS;

export const dealOf = (campaign?: Pick<Campaign, "goalImpressions" | "sharePercent">): Deal =>
  campaign?.sharePercent ? "share" : campaign?.goalImpressions ? "goal" : "rest";

export const CAMPAIGN_LABELS = { ...labelsOf(CAMPAIGN_FIELDS), deal: "Anlaşma Türü" };

export const CAMPAIGN_MESSAGES = {
  notFound: "Kampanya bulunamadı",
  updateFailed: "Kampanya güncellenemedi",
};

export const formatSlots = (slots: PageSlot[]) => slots.map((slot) => SLOT_LABELS[slot]).join(", ");

export const quoteNames = (campaigns: Pick<Campaign, "name">[]) =>
  [...new Set(campaigns.map(({ name }) => `"${name}"`))].join(", ");

const lira = new Intl.NumberFormat("tr-TR", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const formatLira = (value: number) => `${lira.format(value)} TL`;
