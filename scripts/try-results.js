// What `npm run try` makes of its arguments, and of the way that each check ends.
import { CANNOT_RUN } from "./system-tools.js";

/** Gives the `checks` that were asked for, each with its words, or a `problem`. */
export function readChecks(args, known) {
  const names = Object.keys(known);
  const checks = [];
  for (const word of args.length > 0 ? args : names) {
    if (names.includes(word)) checks.push({ ...known[word], name: word, words: [] });
    else if (checks.at(-1)?.takesWords) checks.at(-1).words.push(word);
    else return { problem: `There is no check called "${word}". The checks are ${names.join(", ")}.` };
  }
  return { checks };
}

/** A check that leaves a part out says so in a line with "not tried", and then hasn't passed. */
export function resultOf(exit, lines) {
  if (exit === CANNOT_RUN) return { result: "NOT TRIED", why: lines.findLast(Boolean) };
  if (exit !== 0) {
    const why = lines.find((line) => /^(FAILS|\w*Error\b)/.test(line));
    return { result: "FAILED", why: why ?? `It ended with ${exit}.` };
  }
  const why = lines.filter((line) => /\bnot tried\b/i.test(line)).join(" ");
  return { result: why ? "PARTLY TRIED" : "passed", why };
}

export function tableOf(rows) {
  const cells = [
    ["Check", "Result", "Time", "Why"],
    ...rows.map(({ name, result, seconds, why }) => [name, result, `${Math.round(seconds)} s`, why]),
  ];
  const widthOf = (column) => Math.max(...cells.map((row) => row[column].length));
  return cells
    .map(([name, result, time, why]) =>
      [name.padEnd(widthOf(0)), result.padEnd(widthOf(1)), time.padStart(widthOf(2)), why].join("  ").trim(),
    )
    .join("\n");
}
