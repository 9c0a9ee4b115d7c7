export const AI_MESSAGES = {
  needsName: "Açıklama oluşturmak için önce oyun adını girin.",
  failed: "Açıklama oluşturulurken bir hata oluştu.",
  requestFailed: "API isteği başarısız oldu",
  notSet:
    "Yapay zekâ servisi ayarlanmamış. Site sahibi, anahtarı 'Ayarlar' sayfasındaki 'Yapay Zekâ' bölümüne (ya da sunucudaki OPENAI_API_KEY ayarına) yazabilir.",
};
