export const AD_TYPES = ["horizontal", "square"] as const;
export type AdType = (typeof AD_TYPES)[number];

/** An ad as the API gives it to an admin. */
export interface Ad {
  _id: string;
  name: string;
  href: string;
  imageUrl: string;
  adType: AdType;
  isActive: boolean;
  isSplash: boolean;
  /** A splash that is shown in the grid too. */
  isInGrid: boolean;
  startsAt: string | null;
  /** The first instant at which the ad no longer runs. */
  endsAt: string | null;
  weight: number;
  maxImpressions: number | null;
  campaignId: string | null;
  /** These two include the API's unverified counts. */
  impressions: number;
  clicks: number;
  apiImpressions: number;
  apiClicks: number;
  createdAt: string;
}

/** Where an ad was counted. These names are stored, so they never change. */
export const SLOT_LABELS = {
  home: "Ana sayfa üstü",
  gameTop: "Oyun üstü",
  gameBottom: "Oyun altı",
  grid: "Oyun listesi",
  homeSplash: "Ana sayfa splash",
  gameSplash: "Oyun splash",
  api: "API (doğrulanmamış)",
};
export type Slot = keyof typeof SLOT_LABELS;
export type PageSlot = Exclude<Slot, "api">;

export const isPageSlot = (name: string | null): name is PageSlot =>
  name !== null && name !== "api" && Object.hasOwn(SLOT_LABELS, name);

export const PAGE_SLOTS = Object.keys(SLOT_LABELS).filter(isPageSlot);

export type AdFormat = "banner" | "splash" | "grid";

export const formatOf = (ad: Pick<Ad, "adType" | "isSplash">): AdFormat =>
  ad.adType === "horizontal" ? "banner" : ad.isSplash ? "splash" : "grid";

export const SLOTS_OF_FORMAT: Record<AdFormat, PageSlot[]> = {
  banner: ["home", "gameTop", "gameBottom"],
  grid: ["grid"],
  splash: ["homeSplash", "gameSplash"],
};

/** What anyone can ask for through the API must not use up what our pages may deliver. */
export const verifiedImpressions = (ad: Ad) => ad.impressions - ad.apiImpressions;

export type AdStatus = "running" | "scheduled" | "ended" | "capped" | "off" | "noPicture";

/** On our pages, and apart from its campaign. */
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
export const MAX_WEIGHT = 100;
export const MAX_IMPRESSIONS = 1_000_000_000;
