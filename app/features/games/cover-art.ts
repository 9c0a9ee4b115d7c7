/**
 * The drawings of placeholder covers, on a 48×48 grid: a shape, its details in the ground's colour, and
 * the words of a title that call for it.
 */
export const MOTIFS = [
  {
    words: /bass|fish|pearl|ocean|shark/i,
    shape: "M3 24c7-12 22-14 32-4l10-7-3 11 3 11-10-7C25 38 10 36 3 24z",
    detail: "M12 22h.1M20 18q3 6 0 12",
  },
  {
    words: /sweet|sugar|candy/i,
    shape: "M13 21 3 15l2 9-2 9 10-6a11.5 11.5 0 0 0 22 0l10 6-2-9 2-9-10 6a11.5 11.5 0 0 0-22 0z",
    detail: "M18 28l7-11M23 31l7-11",
  },
  { words: /olympus|zeus|thor|thunder|power/i, shape: "M29 3 9 27h12l-3 18 21-26H26z", detail: "" },
  {
    words: /dog|wolf|lion|tiger|buffalo|panda/i,
    shape:
      "M24 23c7 0 14 11 12 16s-8 2-12 2-10 3-12-2 5-16 12-16zM7 17a4.5 6 0 1 0 .1 0zM18 6a4.5 6.5 0 1 0 .1 0zM30 6a4.5 6.5 0 1 0 .1 0zM41 17a4.5 6 0 1 0 .1 0z",
    detail: "",
  },
  {
    words: /star|magic|wish|destiny/i,
    shape: "m24 4 6 13.5 14.5 1.5-11 10 3.2 14.5L24 36l-12.7 7.5L14.5 29l-11-10L18 17.5z",
    detail: "",
  },
  {
    words: /fruit|cherr|juicy|party/i,
    shape:
      "M13 26a9 9 0 1 0 .1 0zM35 24a9 9 0 1 0 .1 0zM13 27C15 16 21 9 28 5c6-2 12 0 15 5-6 2-10 1-13-1 0 6 2 11 5 16-4-5-6-10-7-17-7 4-12 10-15 19z",
    detail: "M8 35q0-4 4-5M30 33q0-4 4-5",
  },
  {
    words: /king|queen|princess|royal|empress|athena/i,
    shape: "m5 14 10 9 9-15 9 15 10-9-4 26H9z",
    detail: "M14 33h20",
  },
  {
    words: /dragon|fire|hot|blaze|chilli/i,
    shape: "M25 3c2 10 14 15 14 27a15 15 0 0 1-30 0c0-6 3-10 6-13 0 4 2 6 4 6-1-8 1-15 6-20z",
    detail: "M24 39c-7-2-3-8 0-11 3 3 7 9 0 11",
  },
  {
    words: /gold|money|cash|fortune|riches/i,
    shape: "M24 5a19 19 0 1 0 .1 0z",
    detail: "M24 10a14 14 0 1 0 .1 0M24 17l5 7-5 7-5-7z",
  },
  {
    words: /gem|jewel|diamond|treasure/i,
    shape: "M13 8h22l10 12-21 23L3 20z",
    detail: "M9 20h30M20 12l-4 8 8 17 8-17-4-8",
  },
  { words: /7|joker|luck/i, shape: "M9 6h31v8C31 23 27 32 26 43H14c2-11 7-20 14-27H9z", detail: "" },
  {
    words: /bell|christmas|santa/i,
    shape: "M24 5c9 0 13 7 13 15 0 9 3 12 6 15H5c3-3 6-6 6-15 0-8 4-15 13-15zM19 40a5 4 0 0 0 10 0z",
    detail: "M17 21q0-8 6-10",
  },
];

/** Without the yellows and greens that turn muddy in the dark. */
const HUES = [2, 18, 34, 168, 190, 208, 226, 258, 280, 312, 336];

/** The same title always gets the same drawing and colours. */
export function coverArt(title: string) {
  let hash = 7;
  for (const letter of title) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1) >>> 1;
  const named = MOTIFS.findIndex(({ words }) => words.test(title));
  return { motif: named >= 0 ? named : (hash >> 9) % MOTIFS.length, hue: HUES[(hash >> 12) % HUES.length] };
}
