// What a search result says of a page.
import { wordFacts, type Facts } from "./game-facts";
import { summaryOf } from "./markdown";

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

const NO_MONEY = "Gerçek para yatırılmaz, kazanılmaz.";
const PLAY_FREE = `telefonunuzda üyeliksiz ve ücretsiz oynayın. ${NO_MONEY}`;

export const HOME_RESULT: UsualResult = {
  title: "Ücretsiz Demo Slot Oyunları",
  description: `Sevilen slot oyunlarının demolarını ${PLAY_FREE} 18+`,
};

export const categoryHeading = (name: string) => (/slot|oyun/i.test(name) ? name : `${name} Slotları`);

export const categoryResult = (name: string, summary: string): UsualResult => ({
  title: `${categoryHeading(name)}: Ücretsiz Demo`,
  description: summary || `${name} slot oyunlarının demolarını ${PLAY_FREE} 18+`,
});

/** A game as it is stored, or as it is typed in its form. */
type DescribedGame = UsualResult & { article: string } & Facts;

/** The known facts, those that people search for first. */
function factsOf(game: Facts) {
  const { provider, rtp, volatility, reels, rows, ways } = wordFacts(game);
  return [provider && `${provider} yapımı`, rtp, volatility.toLowerCase(), reels, rows, ways].filter(Boolean);
}

/** For the page's head only. Facts give way until it fits, so that its last sentence is never cut. */
function describeByFacts(game: DescribedGame) {
  for (const facts = factsOf(game); facts.length > 0; facts.pop()) {
    const text = `${game.title} demosunu ücretsiz oynayın: ${facts.join(", ")}. ${NO_MONEY}`;
    if (text.length <= SNIPPET_CHARS) return text;
  }
  return `${game.title} slot oyununun demosunu ${PLAY_FREE}`;
}

export const gameResult = (game: DescribedGame): UsualResult => ({
  title: `${game.title} Demo Oyna`,
  description: game.description.trim() || summaryOf(game.article) || describeByFacts(game),
});

export const pageResult = (title: string, summary: string): UsualResult => ({
  title,
  description: summary || title,
});
