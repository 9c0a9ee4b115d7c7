// What a search result says of a page.

/** The operator's own words. Where one is empty, the page's usual one is used. */
export interface Seo {
  seoTitle: string;
  seoDescription: string;
}

/** A page's default search result. The site's name is appended to this title, but not to the operator's. */
export interface UsualResult {
  title: string;
  description: string;
}

const SNIPPET_CHARS = 200;

export const searchResultOf = (
  { title, description }: UsualResult,
  own: Partial<Seo & { isNoIndex: boolean }>,
) => ({
  title,
  seoTitle: own.seoTitle?.trim(),
  description: own.seoDescription?.trim() || [...description].slice(0, SNIPPET_CHARS).join(""),
  ...(own.isNoIndex && { noindex: true }),
});

const PLAY_FREE = "telefonunuzda üyeliksiz ve ücretsiz oynayın. Gerçek para yatırılmaz, kazanılmaz.";

export const HOME_RESULT: UsualResult = {
  title: "Ücretsiz Demo Slot Oyunları",
  description: `Sevilen slot oyunlarının demolarını ${PLAY_FREE} 18+`,
};

export const categoryHeading = (name: string) => (/slot|oyun/i.test(name) ? name : `${name} Slotları`);

export const categoryResult = (name: string, summary: string): UsualResult => ({
  title: `${categoryHeading(name)}: Ücretsiz Demo`,
  description: summary || `${name} slot oyunlarının demolarını ${PLAY_FREE} 18+`,
});

export const gameResult = ({ title, description }: UsualResult): UsualResult => ({
  title: `${title} Demo Oyna`,
  description: description || `${title} slot oyununun demosunu ${PLAY_FREE}`,
});

export const pageResult = (title: string, summary: string): UsualResult => ({
  title,
  description: summary || title,
});
