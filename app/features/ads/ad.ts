import type { FieldsIn, Values } from "~/features/items/fields";
import type { ItemType } from "~/features/items/item";
import { MAX_NAME_CHARS } from "~/lib/constants";

export const AD_TYPE_LABELS = { horizontal: "Yatay", square: "Kare" };
export type AdType = keyof typeof AD_TYPE_LABELS;

export const MAX_IMPRESSIONS = 1_000_000_000;

export const AD_FIELDS = {
  name: {
    type: "name",
    label: "Reklam Adı",
    column: "name",
    maxChars: MAX_NAME_CHARS,
    isRequired: true,
    invalidates: [],
  },
  href: { type: "address", label: "Hedef URL", column: "href", isRequired: true, invalidates: [] },
  imageUrl: { type: "picture", label: "Resim URL", column: "image_url", default: "", invalidates: [] },
  adType: {
    type: "choice",
    label: "Türü",
    column: "ad_type",
    choices: AD_TYPE_LABELS,
    error: "Reklam türü yatay (horizontal) ya da kare (square) olmalı",
    isRequired: true,
    invalidates: [],
  },
  isActive: { type: "flag", label: "Aktif", column: "is_active", default: true, invalidates: [] },
  isSplash: { type: "flag", label: "Splash", column: "is_splash", default: false, invalidates: [] },
  /** For a splash that is shown in the grid too. */
  isInGrid: {
    type: "flag",
    label: "Oyun listesinde de göster",
    column: "is_in_grid",
    default: false,
    invalidates: [],
  },
  startsAt: {
    type: "instant",
    label: "Başlangıç",
    column: "starts_at",
    isEnd: false,
    default: null,
    invalidates: [],
  },
  endsAt: { type: "instant", label: "Bitiş", column: "ends_at", isEnd: true, default: null, invalidates: [] },
  weight: {
    type: "wholeNumber",
    label: "Ağırlık",
    column: "weight",
    min: 1,
    max: 100,
    default: 1,
    invalidates: [],
  },
  maxImpressions: {
    type: "wholeNumber",
    label: "Gösterim Sınırı",
    column: "max_impressions",
    min: 1,
    max: MAX_IMPRESSIONS,
    default: null,
    invalidates: [],
  },
  campaignId: {
    type: "id",
    label: "Kampanya",
    column: "campaign_id",
    error: "Kampanya bir kampanyanın _id değeri olmalı",
    default: null,
    invalidates: [],
  },
} as const satisfies FieldsIn<"ads">;

export const AD = {
  kind: "ad",
  table: "ads",
  idColumn: "id",
  nameField: "name",
  fields: AD_FIELDS,
  idPrefix: "",
  invalidates: () => ["ads", "draws"],
} as const satisfies ItemType;

export type AdFields = Values<typeof AD_FIELDS>;

/** An ad as the API gives it to an admin. */
export interface Ad extends AdFields {
  _id: string;
  /** These two include the API's unverified counts. */
  impressions: number;
  clicks: number;
  apiImpressions: number;
  apiClicks: number;
  createdAt: string;
}

/** Where an ad is shown. These names are stored, so they never change. */
export const PAGE_SLOT_LABELS = {
  home: "Ana Sayfa Üstü",
  gameTop: "Oyun Üstü",
  gameBottom: "Oyun Altı",
  grid: "Oyun Listesi",
  homeSplash: "Ana Sayfa Splash",
  gameSplash: "Oyun Splash",
};
export type PageSlot = keyof typeof PAGE_SLOT_LABELS;

/** Where an ad was counted. */
export const SLOT_LABELS = { ...PAGE_SLOT_LABELS, api: "API (Doğrulanmamış)" };
export type Slot = keyof typeof SLOT_LABELS;

export const isPageSlot = (name: string | null): name is PageSlot =>
  name !== null && Object.hasOwn(PAGE_SLOT_LABELS, name);

export const PAGE_SLOTS = Object.keys(PAGE_SLOT_LABELS).filter(isPageSlot);

export type AdFormat = "banner" | "splash" | "grid";

export const formatOf = (ad: Pick<Ad, "adType" | "isSplash">): AdFormat =>
  ad.adType === "horizontal" ? "banner" : ad.isSplash ? "splash" : "grid";

export const SLOTS_OF_FORMAT: Record<AdFormat, PageSlot[]> = {
  banner: ["home", "gameTop", "gameBottom"],
  grid: ["grid"],
  splash: ["homeSplash", "gameSplash"],
};

/** Anyone can count through the API, so its impressions don't use up an ad's cap on our pages. */
export const verifiedImpressions = (ad: Ad) => ad.impressions - ad.apiImpressions;

export type AdStatus = "running" | "scheduled" | "ended" | "capped" | "off" | "noPicture";

/** The status on our pages, without regard to the ad's campaign. */
export function statusOf(ad: Ad, now: number): AdStatus {
  if (!ad.isActive) return "off";
  if (ad.endsAt && Date.parse(ad.endsAt) <= now) return "ended";
  if (ad.maxImpressions !== null && verifiedImpressions(ad) >= ad.maxImpressions) return "capped";
  if (!ad.imageUrl) return "noPicture";
  if (ad.startsAt && Date.parse(ad.startsAt) > now) return "scheduled";
  return "running";
}

export const AD_SIZES_PX: Record<AdType, { width: number; height: number }> = {
  horizontal: { width: 343, height: 120 },
  square: { width: 375, height: 210 },
};
export const AD_COUNTS = ["impressions", "clicks"] as const;
