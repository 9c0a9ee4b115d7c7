import { fromLines } from "~db/tables";
import { getShownCategories, getVisibleGames, type VisibleGame } from "~/features/games/visible-games.server";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { FILLER_WORDS } from "~/features/catalogue/titles";

const STOP_WORDS = new Set(["the", "of", "and", "to", "in", "at", "a", "vs", "ve", "ile"]);
/** Fewer letters would be found by chance where one word ends and the next begins. */
const MIN_RUN_TOGETHER_CHARS = 5;

const wordsOf = (folded: string): string[] => folded.replaceAll("'", "").match(/[\p{L}\p{N}]+/gu) ?? [];
export const keywordsOf = (folded: string) =>
  [...new Set(wordsOf(folded))].filter((word) => !STOP_WORDS.has(word));

/** Each word has a space before it, so that a word's start can be searched for. */
const spaced = (words: string[]) => words.map((word) => ` ${word}`).join("");

/** A title as searches see it. Most titles are ruled out by their letters, so their words are worked out on demand. */
class IndexedTitle {
  readonly letters: string;
  #words?: string;
  #keywords?: string[];

  constructor(readonly game: Pick<VisibleGame, "title" | "key">) {
    this.letters = game.key.replace(/[^\p{L}\p{N}]+/gu, "");
  }

  get words() {
    return (this.#words ??= spaced(wordsOf(this.game.key)));
  }

  get keywords() {
    return (this.#keywords ??= keywordsOf(this.game.key));
  }
}

const getIndex = cached(getVisibleGames, ({ games }) =>
  games.map((game) => ({ game, indexed: new IndexedTitle(game) })),
);

/** The ranker gives 0 for an exact match, more for a looser fit, and -1 for none. */
function createRanker(term: string, wanted: string[]) {
  const key = fold(term);
  const phrase = spaced(wanted);
  const letters = wanted.join("");
  const typedLetters = wordsOf(key).join("");
  function rankOf(title: IndexedTitle) {
    if (title.letters === typedLetters) return 0;
    if (title.keywords.length === wanted.length && wanted.every((word) => title.keywords.includes(word)))
      return 1;
    if (spaced(title.keywords).startsWith(phrase)) return 2;
    return wanted.every((word) => title.words.includes(` ${word}`)) ? 3 : 4;
  }
  const hasWords = (title: IndexedTitle) =>
    wanted.every((word) => title.words.includes(word)) ||
    (letters.length >= MIN_RUN_TOGETHER_CHARS && title.letters.includes(letters));
  const [first] = wanted;
  return (title: IndexedTitle) => {
    // Most titles fail here, in one step.
    if (first && !title.letters.includes(first)) return -1;
    // A sign that folding drops, such as ™, is looked for as it is.
    const isSubstring = key ? title.game.key.includes(key) : title.game.title.includes(term);
    return isSubstring || (first && hasWords(title)) ? rankOf(title) : -1;
  };
}

/** The words of a term that say which game is meant. */
export function wantedWords(term: string) {
  const words = keywordsOf(fold(term));
  const named = words.filter((word) => !FILLER_WORDS.includes(word));
  return named.length > 0 ? named : words;
}

/** For a term that says more than a title does: the more words of it a title has, the better it fits. */
function createSentenceRanker(term: string) {
  // A Turkish ending stands after an apostrophe.
  const typed = [...new Set([...wordsOf(fold(term)), ...wordsOf(fold(term).replaceAll("'", " "))])];
  return (title: IndexedTitle) => {
    if (!typed.some((word) => title.letters.includes(word))) return -1;
    const { keywords } = title;
    return keywords.length > 0 && keywords.every((word) => typed.includes(word)) ? 1 / keywords.length : -1;
  };
}

/** The ways to read a term. Each is tried only if those before it find nothing. */
function readingsOf(term: string) {
  const words = wantedWords(term);
  const readingOf = (words: string[]) => ({ words, rankTitle: createRanker(term, words) });
  // The results stay while "demo" is being typed.
  const endsInGenericWord =
    words.length > 1 && FILLER_WORDS.some((word) => word.startsWith(words.at(-1) ?? ""));
  return [
    readingOf(words),
    ...(endsInGenericWord ? [readingOf(words.slice(0, -1))] : []),
    { words: [], rankTitle: createSentenceRanker(term) },
  ];
}

interface Ranked {
  rank: number;
  key: string;
  game?: VisibleGame;
}

/** Among equal fits a favourite is first, and then the shorter title, which has less that wasn't asked for. */
const byFit = (a: Ranked, b: Ranked) =>
  a.rank - b.rank ||
  (b.game?.is_favorite ?? 0) - (a.game?.is_favorite ?? 0) ||
  a.key.length - b.key.length ||
  (a.key < b.key ? -1 : Number(a.key > b.key));

/** Matching by a shorter prefix would bring whole categories at the first keystrokes. */
const MIN_LABEL_CHARS = 3;
const MAX_LABEL_WORDS = 6;
const NICKNAME_RANK = 5;
const CATEGORY_RANK = 6;

const labelOf = (names: string[], games: VisibleGame[], rank: number) => {
  const keys = names.map((name) => fold(name) || name);
  return { keys, words: keywordsOf(keys.join(" ")), games, rank };
};

const getNicknames = cached(getVisibleGames, ({ games }) =>
  games
    .filter((game) => game.nicknames)
    .map((game) => labelOf(fromLines(game.nicknames), [game], NICKNAME_RANK)),
);

/** A label is a category's name or a game's nickname. Nicknames come last, so that their better rank wins. */
export const getLabels = async () => [
  ...(await getShownCategories()).map(({ name, games }) => labelOf([name], games, CATEGORY_RANK)),
  ...(await getNicknames()),
];

const ENDING = /^(l[ae]r)?(l[iu]|s?[iu]|n?[iu]n)?$/;

/** Matches a word's start, or the word with a Turkish ending: "bal" and "balıklar" both match "Balık". */
const matchesLabel = (typed: string, word: string) =>
  typed.length < MIN_LABEL_CHARS
    ? typed === word
    : word.startsWith(typed) ||
      (word.length > MIN_LABEL_CHARS && typed.startsWith(word) && ENDING.test(typed.slice(word.length)));

/** Finds the games for which every word matches a label or the title, and at least one word matches a label. */
async function findByLabels(term: string, typedWords: string[]) {
  const labels = await getLabels();
  const key = fold(term) || term;
  const ranksOf = (some: typeof labels) =>
    new Map(some.flatMap(({ games, rank }) => games.map((game) => [game, rank] as const)));
  const wanted = typedWords.slice(0, MAX_LABEL_WORDS).map((typed) => ({
    typed,
    ranks: ranksOf(labels.filter(({ words }) => words.some((word) => matchesLabel(typed, word)))),
  }));
  const byWords = [...new Map(wanted.flatMap(({ ranks }) => [...ranks]))].filter(([game]) =>
    wanted.every(({ typed, ranks }) => ranks.has(game) || game.key.includes(typed)),
  );
  // A whole name is found even if it has no keyword, such as "ve" or "🍭🍭".
  return [...new Map([...ranksOf(labels.filter(({ keys }) => keys.includes(key))), ...byWords])].map(
    ([game, rank]) => ({ rank, key: game.key, game }),
  );
}

/** The games that a term finds, the best first, and the index of the first that comes after a title. */
export async function searchGames(term: string) {
  const index = await getIndex();
  for (const { words, rankTitle } of readingsOf(term)) {
    const labelled = await findByLabels(term, words);
    const ranked: Required<Ranked>[] = [];
    for (const { game, indexed } of index) {
      const rank = rankTitle(indexed);
      if (rank >= 0) ranked.push({ rank, key: game.key, game });
    }
    const byTitle = new Set(ranked.map(({ key }) => key));
    for (const entry of labelled) if (!byTitle.has(entry.key)) ranked.push(entry);
    if (ranked.length === 0) continue;
    ranked.sort(byFit);
    function firstAfter(title: string) {
      const key = fold(title);
      // The game with that title may have been deleted since the previous page.
      const place = ranked.find((entry) => entry.key === key) ?? {
        rank: rankTitle(new IndexedTitle({ title, key })),
        key,
      };
      return ranked.findIndex((other) => byFit(other, place) > 0);
    }
    return { games: ranked.map(({ game }) => game), firstAfter };
  }
  return { games: [], firstAfter: () => -1 };
}

/** A term such as "slot oyunları" asks for no game in particular. */
export const isGenericTerm = (term: string) => wantedWords(term).some((word) => FILLER_WORDS.includes(word));
