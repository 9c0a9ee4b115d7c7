import type { FieldWords } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";

/** A game as the API gives it. */
export interface Game {
  _id: string;
  title: string;
  coverUrl: string;
  iframeUrl: string;
  description: string;
  plays: number;
  isFavorite: boolean;
  isHidden: boolean;
  createdAt: string;
  updatedAt: string;
}

export const GAME_LABELS = {
  title: MESSAGES.gameTitle,
  coverUrl: "Kapak Resmi URL",
  iframeUrl: "Iframe URL",
  description: "Açıklama",
  isFavorite: "Favori",
  isHidden: "Gizli",
  plays: "Görüntülenme",
};

export const GAME_MESSAGES = {
  notFound: "Oyun bulunamadı",
  loadFailed: "Oyun yüklenemedi",
  listFailed: "Oyunlar yüklenemedi",
  addFailed: "Oyun eklenemedi",
  updateFailed: "Oyun güncellenemedi",
  deleteFailed: "Oyun silinemedi",
};

export const GAME_WORDS: FieldWords = { labels: { ...GAME_LABELS, reports: "Açılmıyor bildirimi" } };
