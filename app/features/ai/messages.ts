export const AI_MESSAGES = {
  needsName: "Açıklama oluşturmak için önce oyun adını girin.",
  failed: "Açıklama oluşturulurken bir hata oluştu.",
  requestFailed: "API isteği başarısız oldu",
  notSet:
    "Yapay zekâ servisi ayarlanmamış. Sunucudaki .env dosyasına OPENAI_API_KEY=anahtarınız satırını ekleyip Makara'yı yeniden başlatın.",
};
