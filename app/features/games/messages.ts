// Separate from game.ts, because the visitors' bundle includes the whole of each module that it imports.
export const POPULAR_TITLE = "Popüler Oyunlar";

export const GAME_MESSAGES = {
  notFound: "Oyun bulunamadı",
  titleTaken: "Bu adla bir oyun zaten var",
  loadFailed: "Oyun yüklenemedi",
  listFailed: "Oyunlar yüklenemedi",
  addFailed: "Oyun eklenemedi",
  updateFailed: "Oyun güncellenemedi",
  deleteFailed: "Oyun silinemedi",
};
