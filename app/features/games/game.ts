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

/** What a grid needs of a game. `covers` are tried in order. */
export interface Tile {
  id: string;
  title: string;
  covers: string[];
  isFavorite: boolean;
}

export const SORTS = ["newest", "played", "az"] as const;
export type Sort = (typeof SORTS)[number];

export interface Listing {
  tiles: Tile[];
  total: number;
  /** Pass it as `after` to get the next tiles. */
  next?: string;
  /** Near misses, when a search finds nothing. */
  suggestions?: Tile[];
}

export const MAX_RECENT_GAMES = 24;

export const GAME_LABELS = {
  title: "Oyun Adı",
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
