// Apart from game.ts, because a visitor's script takes each module that it uses whole.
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
