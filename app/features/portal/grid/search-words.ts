// How the search reads folded text: which words count, their endings, and how they sound.
import { FILLER_WORDS } from "~/features/catalogue/titles";

export const STOP_WORDS = new Set(["the", "of", "and", "to", "in", "at", "a", "vs", "ve", "ile"]);

/** What people add out of habit. A provider's name is filler in a post's title, but here it asks for something. */
const FILLERS = new Set([
  ...FILLER_WORDS.filter((word) => word !== "pragmatic"),
  ..."tema konu tarz nasil oynanir oynama casino makine game games indir".split(" "),
]);

export const wordsOf = (folded: string): string[] =>
  folded.replaceAll("'", "").match(/\p{L}+|\p{N}+/gu) ?? [];
export const keywordsOf = (folded: string) =>
  [...new Set(wordsOf(folded))].filter((word) => !STOP_WORDS.has(word));

const ENDING = /^(l[ae]r)?(l[iu]k?|c[iu]|s?[iu]|n?[iu]n|y[aeiu]|[dt][ae]n?)?$/;
const MIN_STEM_CHARS = 4;
const MAX_ENDING_CHARS = 6;

/** The word, and what it may be without a Turkish ending: "balik" is among the stems of "balikli". */
export function stemsOf(word: string) {
  const stems = [word];
  for (let end = Math.max(MIN_STEM_CHARS, word.length - MAX_ENDING_CHARS); end < word.length; end++)
    if (ENDING.test(word.slice(end))) stems.push(word.slice(0, end));
  return stems;
}

export const isFiller = (word: string) => stemsOf(word).some((stem) => FILLERS.has(stem));
export const startsFiller = (word: string) => [...FILLERS].some((filler) => filler.startsWith(word));

/** Letters that Turkish spelling puts for each other in an English word. "ç" and "ş" arrive as "c" and "s". */
const SOUNDS: Record<string, string> = { c: "k", j: "k", q: "k", x: "ks", w: "v", z: "s" };

/** The consonants that are heard, so that "svit" is "sweet", and "geyts" is "gates". */
const soundOf = (word: string) =>
  word
    .replace(/(\D)\1+/g, "$1")
    .replace(/ph/g, "f")
    .replace(/\Bc(?=[eiy])/g, "s")
    .replace(/g(?=ht)|c(?=k)|[aeiouyh]/g, "")
    .replace(/[cjqxwz]/g, (letter) => SOUNDS[letter] ?? letter);

export interface Spelling {
  text: string;
  sound: string;
  /** A bit for each letter in it, to rule out most comparisons in one step. */
  letters: number;
}

export const spellingOf = (word: string): Spelling => ({
  text: word,
  sound: soundOf(word),
  letters: [...word].reduce((bits, letter) => bits | (1 << letter.charCodeAt(0)), 0),
});

/** `join` makes one flat text, where `+` would keep each piece. */
export const runTogether = (words: Spelling[]): Spelling => ({
  text: words.map(({ text }) => text).join(""),
  sound: words.map(({ sound }) => sound).join(""),
  letters: words.reduce((bits, { letters }) => bits | letters, 0),
});
