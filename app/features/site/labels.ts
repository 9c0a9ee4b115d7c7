export const SITE_LABELS = {
  name: "Site adı",
  logoUrl: "Logo URL",
  contactText: "İletişim metni",
  homeSplash: "Ana sayfada splash reklamı göster",
  gameSplash: "Oyun sayfasında splash reklamı göster",
  wideWindows: "Geniş pencerelerde",
};
