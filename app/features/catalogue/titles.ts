import { fold } from "~/lib/input/fold";

/** What people add to a game's name when they search for it, or write a post about it. Folded. */
export const HABIT_WORDS = [
  ..."demo demosu demolar demolari oyun oyunu oyunlar oyunlari slot slotu slotlar slotlari".split(" "),
  ..."oyna slots ucretsiz bedava free online pragmatic play".split(" "),
];

const isHabit = (word: string) => HABIT_WORDS.includes(fold(word).replace(/\p{P}/gu, ""));

/** The same for "Joker's Jewels", "Jokers Jewels" and "JOKERS JEWELS Demo Oyna". */
export function looseKeyOf(title: string) {
  const words = fold(withoutHabitWords(title))
    .replaceAll("&", " and ")
    .replaceAll("'", "")
    .split(/[\p{P}\p{S}\s]+/u);
  return words.filter((word) => !HABIT_WORDS.includes(word)).join("") || fold(title);
}

/** "Yarının Oyunu" and "Free Spins" may be names, so habit words go only where one of these is among them. */
const SURE_WORD = /\b(demo|demosu|oyna|ucretsiz|bedava)\b/;

const isNamed = (word: string) => /[\p{L}\d]/u.test(word) && !isHabit(word);
const hasSureWord = (words: string[]) => SURE_WORD.test(fold(words.join(" ")));

/** A post's title as a game's: "Nar Bahçesi Demo Oyna | Yapımcı 2026" gives "Nar Bahçesi". */
export function withoutHabitWords(title: string) {
  const words = title.split(" ");
  const start = hasSureWord(words) ? words.findIndex(isNamed) : -1;
  if (start < 0) return title;
  // The name ends at the first run of habit words that the title's end, a separator or a year follows.
  const end = words.findIndex((word, at) => {
    if (at <= start || isNamed(word)) return false;
    const next = words.findIndex((later, place) => place > at && isNamed(later));
    const run = words.slice(at, next < 0 ? undefined : next);
    if (/^oyunu?$/.test(fold(word)) || !hasSureWord(run)) return false;
    return next < 0 || /[-–—|:]/.test(run.join("")) || /^\(?20\d\d/.test(words[next] ?? "");
  });
  return words.slice(hasSureWord(words.slice(0, start)) ? start : 0, end < 0 ? undefined : end).join(" ");
}
