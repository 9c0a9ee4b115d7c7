import { dayOf, isDay, timeOf } from "~/lib/input/days";
import { formatDay, formatInstant, type FieldWords } from "~/lib/input/format";
import { AD_SIZES_PX, type AdType } from "./ad";

export const AD_LABELS = {
  name: "Reklam Adı",
  adType: "Türü",
  href: "Hedef URL",
  imageUrl: "Resim URL",
  isActive: "Aktif",
  isSplash: "Splash",
  isInGrid: "Oyun listesinde de göster",
  startsAt: "Başlangıç",
  endsAt: "Bitiş",
  weight: "Ağırlık",
  maxImpressions: "Gösterim sınırı",
  campaignId: "Kampanya",
  impressions: "Gösterim",
  clicks: "Tıklama",
  clickRate: "Tıklama oranı",
};

export const AD_TYPE_LABELS: Record<AdType, string> = { horizontal: "Yatay", square: "Kare" };

export const sizeText = (type: AdType) =>
  `${AD_TYPE_LABELS[type]}: ${AD_SIZES_PX[type].width}x${AD_SIZES_PX[type].height} px`;

export const REPORT_LINK_TITLE = "Reklamveren Bağlantısı";

export const AD_ALERTS = {
  listFailed: "Reklamlar yüklenemedi",
  addFailed: "Reklam eklenemedi",
  updateFailed: "Reklam güncellenemedi",
  deleteFailed: "Reklam silinemedi",
};

export const AD_SWITCH_ALERTS = {
  isActive: "Reklam durumu değiştirilemedi",
  isSplash: "Reklam splash durumu değiştirilemedi",
};

export const AD_WORDS: FieldWords = {
  labels: AD_LABELS,
  pictures: ["imageUrl"],
  describe(name, value) {
    if (name === "adType") return AD_TYPE_LABELS[value as AdType];
    if (name !== "startsAt" && name !== "endsAt") return undefined;
    if (isDay(String(value))) return formatDay(String(value));
    // As in the dialog, an end at midnight is the day before it.
    const instant = Date.parse(String(value));
    if (Number.isNaN(instant)) return undefined;
    return timeOf(instant) === "00:00"
      ? formatDay(dayOf(instant - Number(name === "endsAt")))
      : formatInstant(instant);
  },
};
