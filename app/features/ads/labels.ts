import type { AdType } from "./ad";

export const AD_LABELS = {
  name: "Reklam Adı",
  adType: "Türü",
  href: "Hedef URL",
  imageUrl: "Resim URL",
  isActive: "Aktif",
  isSplash: "Splash",
  startsAt: "Başlangıç",
  endsAt: "Bitiş",
  weight: "Ağırlık",
  maxImpressions: "Gösterim sınırı",
  impressions: "Gösterim",
  clicks: "Tıklama",
  clickRate: "Tıklama oranı",
};

export const AD_TYPE_LABELS: Record<AdType, string> = { horizontal: "Yatay", square: "Kare" };

export const AD_ALERTS = {
  listFailed: "Reklamlar yüklenemedi",
  addFailed: "Reklam eklenemedi",
  updateFailed: "Reklam güncellenemedi",
  deleteFailed: "Reklam silinemedi",
  toggleActiveFailed: "Reklam durumu değiştirilemedi",
  toggleSplashFailed: "Reklam splash durumu değiştirilemedi",
};
