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

/** "Yarının Oyunu" and "Free Spins" may be names, so habit words go only where one of these is among them. */
const SURE_WORD = /\b(demo|demosu|oyna|ucretsiz|bedava)\b/;

/** A post's title as a game's: "Nar Bahçesi Demo Oyna" gives "Nar Bahçesi". */
export function withoutHabitWords(title: string) {
  const words = title.split(" ");
  const isNamed = (word: string) => /[\p{L}\d]/u.test(word) && !isHabit(word);
  const [start, end] = [words.findIndex(isNamed), words.findLastIndex(isNamed) + 1];
  const unlessHabit = (some: string[]) => (SURE_WORD.test(fold(some.join(" "))) ? [] : some);
  return start < 0
    ? title
    : [
        ...unlessHabit(words.slice(0, start)),
        ...words.slice(start, end),
        ...unlessHabit(words.slice(end)),
      ].join(" ");
}
