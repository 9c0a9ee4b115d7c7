import { labelsOf } from "~/features/items/fields";
import { AD_FIELDS, AD_SIZES_PX, AD_TYPE_LABELS } from "./ad";

export const AD_LABELS = {
  ...labelsOf(AD_FIELDS),
  impressions: "Gösterim",
  clicks: "Tıklama",
  clickRate: "Tıklama Oranı",
};

export const AD_SIZES_TEXT = (["horizontal", "square"] as const)
  .map((type) => `${AD_TYPE_LABELS[type]}: ${AD_SIZES_PX[type].width}x${AD_SIZES_PX[type].height} px`)
  .join(" · ");

export const ADD_AD_LABEL = "Reklam Ekle";

export const REPORT_LINK_TITLE = "Reklamveren Bağlantısı";

export const AD_ALERTS = {
  listFailed: "Reklamlar yüklenemedi",
  addFailed: "Reklam eklenemedi",
  updateFailed: "Reklam güncellenemedi",
};

export const AD_SWITCH_ALERTS = {
  isActive: "Reklam durumu değiştirilemedi",
  isSplash: "Reklam splash durumu değiştirilemedi",
};
