/** Why a count was left out. These names are stored, so they never change. */
export const LEFT_OUT_LABELS = {
  crawler: "Arama motoru, bot ya da bağlantı önizlemesi",
  automatic: "Tarayıcının kendiliğinden yaptığı ön yükleme",
  limit: "Aynı ziyaretçiden dakikalık sınırın üstü",
  repeat: "Aynı gösterime yinelenen tıklama",
  ceiling: "Aynı IP adresinden günlük sınırın üstü",
  notRunning: "O alanda yayında olmayan reklam",
  unseen: "Gösterimi olmayan tıklama",
  operator: "Site yöneticilerinin kendi ziyaretleri (panele giriş yapmış tarayıcı)",
};
export type LeftOutReason = keyof typeof LEFT_OUT_LABELS;

export interface Limits {
  /** One visitor's counts of one item in a minute. 0 turns every limit off. */
  perMinute: number;
  /** One address's impressions of one ad or campaign in a day. It holds for its plays and new visitors too. */
  views: number;
  /** One address's clicks on one ad in a day. */
  clicks: number;
}

export const DEFAULT_COUNT_LIMIT = 30;
const VIEWS_PER_CLICK = 10;

/** The limits that a `COUNT_LIMIT` gives. */
export const limitsOf = (countLimit: number): Limits => ({
  perMinute: countLimit,
  views: VIEWS_PER_CLICK * countLimit,
  clicks: countLimit,
});

/** How much of a usual day's slot views one address may count. */
export const CEILING_PERCENT = 2;

/** The limits without a `COUNT_LIMIT`. A larger site has more people behind one address, but none of them is faster. */
export function limitsForTraffic(usualViews: number): Limits {
  const least = limitsOf(DEFAULT_COUNT_LIMIT);
  const views = Math.max(least.views, Math.round((usualViews * CEILING_PERCENT) / 100));
  return { ...least, views, clicks: Math.ceil(views / VIEWS_PER_CLICK) };
}
