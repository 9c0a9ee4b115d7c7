import { fold } from "~/lib/input/fold";

/** What people add to a game's name when they search for it, or write a post about it. Folded. */
export const HABIT_WORDS =
  "demo demosu oyna oyun oyunu oyunlari slot slotu slots ucretsiz bedava free online pragmatic play".split(
    " ",
  );

const isHabit = (word: string) => HABIT_WORDS.includes(fold(word).replace(/\p{P}/gu, ""));

/** The same for "Joker's Jewels", "Jokers Jewels" and "JOKERS JEWELS Demo Oyna". */
export function looseKeyOf(title: string) {
  const words = fold(title)
    .replaceAll("&", " and ")
    .replaceAll("'", "")
    .split(/[\p{P}\s|]+/u);
  return words.filter((word) => !HABIT_WORDS.includes(word)).join("") || fold(title);
}

/** A post's title as a game's: "Nar Bahçesi Demo Oyna" gives "Nar Bahçesi". */
export function withoutHabitWords(title: string) {
  const words = title.split(" ");
  const isNamed = (word: string) => /[\p{L}\d]/u.test(word) && !isHabit(word);
  // "Free Spins Frenzy" and "Slot Machine" start with such a word, and "Ücretsiz Nar" doesn't name a game "Ücretsiz".
  const start = /^(demo|ucretsiz|bedava)$/.test(fold(words[0] ?? "")) ? words.findIndex(isNamed) : 0;
  return (words.some(isHabit) && words.slice(start, words.findLastIndex(isNamed) + 1).join(" ")) || title;
}
