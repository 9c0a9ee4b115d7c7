import { labelsOf, SEO_FIELDS } from "~/features/items/fields";

export const SITE_LABELS = {
  name: "Site Adı",
  logoUrl: "Logo URL",
  iconUrl: "Kare Simge",
  accentColor: "Vurgu Rengi",
  contactText: "İletişim Bilgisi",
  telegramUrl: "Telegram",
  instagramUrl: "Instagram",
  xUrl: "X",
  youtubeUrl: "YouTube",
  homeSplash: "Ana sayfada splash reklamı göster",
  gameSplash: "Oyun sayfasında splash reklamı göster",
  wideWindows: "Bilgisayar ve Tablette",
  checksLinks: "Adresleri kendiliğinden denetle",
  homeArticle: "Ana Sayfa Yazısı",
  googleVerification: "Google Doğrulama Kodu",
  yandexVerification: "Yandex Doğrulama Kodu",
  bingVerification: "Bing Doğrulama Kodu",
  hasAdvertisePage: "Reklam Ver sayfasını yayınla",
  advertiseContact: "Reklam İçin İletişim",
  advertiseArticle: "Tanıtım Yazısı",
  ...labelsOf(SEO_FIELDS),
};

export const SOCIAL_NAMES = ["telegramUrl", "instagramUrl", "xUrl", "youtubeUrl"] as const;
export type SocialName = (typeof SOCIAL_NAMES)[number];

export const forEachSocial = <Value>(valueOf: (name: SocialName) => Value) =>
  Object.fromEntries(SOCIAL_NAMES.map((name) => [name, valueOf(name)])) as Record<SocialName, Value>;

export const WIDE_WINDOW_LABELS = { gate: "Telefona Yönlendir", column: "Siteyi Göster" };
export const WIDE_WINDOW_NOTES = {
  gate: "Yalnızca siteyi telefonda açtıran bir QR kod görünür.",
  column: "Oyunlar oynanır, reklamlar sayılır.",
};

/** The parameter that unfolds the search engines' codes in the site's form, and their anchor. */
export const CODES_ANCHOR = "codes";

/** What the operator sets under 'Ayarlar'. The SEO fields are the home page's. */
export const DEFAULT_SITE = {
  name: "Makara",
  logoUrl: "",
  iconUrl: "",
  /** As in #e11d48. Empty means Makara's own colours. */
  accentColor: "",
  contactText: "",
  ...forEachSocial(() => ""),
  homeSplash: true,
  gameSplash: true,
  /** What a wide window shows: the phone-only screen ("gate"), or the portal in its wide layout ("column"). */
  wideWindows: "gate" as "gate" | "column",
  checksLinks: true,
  /** Markdown. */
  homeArticle: "",
  seoTitle: "",
  seoDescription: "",
  googleVerification: "",
  yandexVerification: "",
  bingVerification: "",
  /** Whether /reklam-ver, and the site's figures with it, are public. */
  hasAdvertisePage: false,
  /** Empty means `contactText`. */
  advertiseContact: "",
  /** Markdown. */
  advertiseArticle: "",
};
export type SiteSettings = typeof DEFAULT_SITE;

export const MAX_SITE_NAME_CHARS = 40;
