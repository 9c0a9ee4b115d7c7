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

/** An IP address's daily ceilings on our pages. The `times…` ones are multiples of `COUNT_LIMIT`. */
export const CEILINGS = { timesForViews: 10, timesForClicks: 1, reports: 3 };
export type LeftOutReason = keyof typeof LEFT_OUT_LABELS;
