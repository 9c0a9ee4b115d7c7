import { SEO_LABELS, type Seo } from "~/features/articles/seo";
import { describeFact, FACT_LABELS, type Facts } from "~/features/catalogue/facts";
import { OLD_ADDRESSES_LABEL } from "~/features/redirects/labels";
import type { FieldWords } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { POPULAR_TITLE } from "./messages";

/** A game as the API gives it. */
export interface Game extends Facts, Seo {
  _id: string;
  title: string;
  coverUrl: string;
  iframeUrl: string;
  description: string;
  plays: number;
  isFavorite: boolean;
  isHidden: boolean;
  /** Its page stays, without the frame, and it leaves the lists. */
  isClosed: boolean;
  /** Their slugs. */
  categories: string[];
  nicknames: string[];
  oldAddresses: string[];
  /** Markdown. A list of games leaves it out. */
  article: string;
  createdAt: string;
  updatedAt: string;
}

export type ListedGame = Omit<Game, "article">;

export const GAME_LABELS = {
  title: MESSAGES.gameTitle,
  coverUrl: "Kapak Resmi URL",
  iframeUrl: "Iframe URL",
  description: "Açıklama",
  isFavorite: "Favori",
  isHidden: "Gizli",
  isClosed: "Geçici olarak kapalı",
  categories: "Kategoriler",
  nicknames: "Takma Adlar",
  oldAddresses: OLD_ADDRESSES_LABEL,
  article: "Yazı",
  ...FACT_LABELS,
  ...SEO_LABELS,
  plays: "Görüntülenme",
};

export interface CategoryChoice {
  slug: string;
  name: string;
}

export const gameWords = (categories: CategoryChoice[]): FieldWords => ({
  labels: { ...GAME_LABELS, reports: "Açılmıyor bildirimi", place: `${POPULAR_TITLE} sırası` },
  pictures: ["coverUrl"],
  describe(name, value) {
    if (name !== "categories") return describeFact(name, value);
    const nameOf = (slug: string) => categories.find((category) => category.slug === slug)?.name ?? slug;
    return String(value).split(",").map(nameOf).join(", ");
  },
});
