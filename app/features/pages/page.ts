import { SEO_LABELS, type Seo } from "~/features/articles/seo";
import { OLD_ADDRESSES_LABEL } from "~/features/redirects/labels";

/** One of the operator's own pages, as the API gives it. */
export interface Page extends Seo {
  /** The slug of its first title. */
  _id: string;
  title: string;
  /** Markdown. A list of pages leaves it out. */
  article: string;
  isHidden: boolean;
  inFooter: boolean;
  oldAddresses: string[];
  createdAt: string;
  updatedAt: string;
}

export const PAGE_LABELS = {
  title: "Başlık",
  article: "Yazı",
  isHidden: "Gizli",
  inFooter: "Alt bilgide",
  oldAddresses: OLD_ADDRESSES_LABEL,
  ...SEO_LABELS,
};

export const PAGE_WORDS = { labels: PAGE_LABELS };
