/** Why a count was left out. These names are stored, so they never change. */
export const LEFT_OUT_LABELS = {
  crawler: "Arama motoru, bot ya da bağlantı önizlemesi",
  automatic: "Tarayıcının kendiliğinden yaptığı ön yükleme",
  limit: "Aynı ziyaretçiden dakikalık sınırın üstü",
  repeat: "Aynı gösterime yinelenen tıklama",
};
export type LeftOutReason = keyof typeof LEFT_OUT_LABELS;
