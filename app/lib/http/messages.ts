/** Turkish sentences that several features use. A feature's own are in its folder. */
export const MESSAGES = {
  unexpected: "Bir hata oluştu",
  moveFailed: "Sıra değiştirilemedi",
  nothingSelected: "Önce bir satır seçin",
  unknown: "Bilinmeyen hata",
  noResponse: "Sunucu yanıt vermedi",
  pageNotFound: "Sayfa bulunamadı",
  pageFailed: "Sayfa yüklenemedi",
  addressNotFound: "Böyle bir adres yok",
  badRequest: "İstek anlaşılamadı",
  methodNotAllowed: "Bu adres bu yöntemi desteklemiyor",
  loading: "Yükleniyor...",
  retry: "Tekrar Dene",
  gameTitle: "Oyun Adı",
  mixedContent: "Siteniz https kullandığı için tarayıcılar http:// ile başlayan oyun ve resimleri engeller.",
  searchGames: "Oyun ara...",
  ageNotice:
    "18+ · Oyunlar ücretsiz demodur: gerçek para yatırılmaz ve kazanılmaz. YEDAM Danışma Hattı: 115.",
};
