import { fold } from "~/lib/input/fold";

/** What people add to a game's name when they search for it, or write a post about it. Folded. */
export const FILLER_WORDS = [
  ..."demo demosu demolar demolari oyun oyunu oyunlar oyunlari slot slotu slotlar slotlari".split(" "),
  ..."oyna slots ucretsiz bedava free online pragmatic play".split(" "),
  ..."inceleme incelemesi incelemeleri review tanitimi detayli turkce parasiz".split(" "),
];

const FILLERS = new Set(FILLER_WORDS);

const isFiller = (word: string) => FILLERS.has(fold(word).replace(/\p{P}/gu, ""));

/** The same for "Joker's Jewels", "Jokers Jewels" and "JOKERS JEWELS Demo Oyna". */
export function looseKeyOf(title: string) {
  const words = fold(withoutFillerWords(title))
    .replaceAll("&", " and ")
    .replaceAll("'", "")
    .split(/[\p{P}\p{S}\s]+/u);
  return words.filter((word) => !FILLERS.has(word)).join("") || fold(title);
}

/** "Yarının Oyunu" and "Free Spins" may be names, so filler words are only removed if one of these is there. */
const SURE_FILLER = /\b(demo|demosu|oyna|ucretsiz|bedava|inceleme|incelemesi|review)\b/;

const isPartOfName = (word: string) => /[\p{L}\d]/u.test(word) && !isFiller(word);
const hasSureFiller = (words: string[]) => SURE_FILLER.test(fold(words.join(" ")));

/** A post's title as a game's: "Nar Bahçesi Demo Oyna | Yapımcı 2026" gives "Nar Bahçesi". */
export function withoutFillerWords(title: string) {
  if (!hasSureFiller([title])) return title;
  const words = title.split(" ");
  const start = words.findIndex(isPartOfName);
  if (start < 0) return title;
  // The name ends at the first run of filler words that is followed by the title's end, a separator or a year.
  const end = words.findIndex((word, at) => {
    if (at <= start || isPartOfName(word)) return false;
    const next = words.findIndex((later, place) => place > at && isPartOfName(later));
    const run = words.slice(at, next < 0 ? undefined : next);
    if (/^oyunu?$/.test(fold(word)) || !hasSureFiller(run)) return false;
    return next < 0 || /[-–—|:]/.test(run.join("")) || /^\(?20\d\d/.test(words[next] ?? "");
  });
  return words.slice(hasSureFiller(words.slice(0, start)) ? start : 0, end < 0 ? undefined : end).join(" ");
}
