// The search's one measure: what it costs to read something that was typed as something that is known.
import { distance } from "fastest-levenshtein";
import { spellingOf, stemsOf, type Spelling } from "./search-words";

/** Costs below a step only order the results. A game that costs a step more than the best isn't among them. */
export const STEP = 10_000;
export const COST = {
  wordByWord: 1,
  allButALetter: 5,
  start: 10,
  partOfTitle: 15,
  laterWords: 16,
  fillerLeftOut: 20,
  inside: 40,
  title: 0,
  nickname: 100,
  category: 200,
  provider: 300,
  byEar: 400,
  ending: STEP,
  halfTypedFiller: STEP,
  slip: 2 * STEP,
  slipInStart: 2 * STEP + 500,
  unmatchedWord: 5 * STEP,
};

const allowedSlips = (chars: number) => (chars < 3 ? 0 : chars < 7 ? 1 : 2);

/** A short term with a slip could be many things, so a result needs 8 letters for one slip, 12 for two, and so on. */
export const isFewSlips = (cost: number, chars: number) =>
  cost < COST.slip || chars >= 4 * (Math.floor(cost / COST.slip) + 1);

/** Two neighbouring letters that have changed places are one slip. */
function slipsBetween(a: string, b: string) {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.endsWith(b.slice(at + 2)) ? 1 : 2;
}

/** Gives each of the known spellings that `typed` can be read as, with the cost. */
export function readingsOf<Known extends Spelling>(typed: Spelling, all: Known[], minInsideChars: number) {
  const { text, sound } = typed;
  const stems = stemsOf(text);
  const allowed = allowedSlips(text.length);

  function costOf(known: Spelling) {
    const at = known.text.indexOf(text);
    const untyped = known.text.length - text.length;
    if (at >= 0 && untyped <= 1) return untyped * COST.allButALetter;
    if (at === 0) return COST.start;
    if (at > 0 && text.length >= minInsideChars) return COST.inside;
    if (allowed === 0) return Infinity;
    // A category's name may be a plural itself.
    if (
      stems.some((stem) => known.text.startsWith(stem) && /^(l[ae]r)?$/.test(known.text.slice(stem.length)))
    )
      return COST.ending;
    const isByEar = sound !== "" && sound === known.sound;
    const slips = isByEar || Math.abs(untyped) <= allowed ? slipsBetween(text, known.text) : Infinity;
    if (slips === 1) return COST.slip;
    // Spelling by ear changes many letters, but is one slip, or two in a long name.
    if (isByEar && slips <= text.length / 2 + 1) return (text.length < 12 ? 1 : 2) * COST.slip + COST.byEar;
    if (text.length > 3 && untyped > 0 && text[0] === known.text[0])
      for (const more of [0, 1])
        if (slipsBetween(text, known.text.slice(0, text.length + more)) === 1) return COST.slipInStart;
    return slips <= allowed ? slips * COST.slip : Infinity;
  }

  // Each letter that a known spelling lacks takes a slip, unless it is in an ending or spelt by ear.
  const { letters } = stems[1] ? spellingOf(stems[1]) : typed;
  const readings: { known: Known; cost: number }[] = [];
  for (const known of all) {
    let lacking = letters & ~known.letters;
    for (let slip = 0; slip < allowed; slip++) lacking &= lacking - 1;
    const cost = lacking === 0 || sound === known.sound ? costOf(known) : Infinity;
    if (cost < Infinity) readings.push({ known, cost });
  }
  return readings;
}
