import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchSearches } from "./finished-searches";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const typing = (text, from = 0) => [...text].map((_, index) => text.slice(0, index + 1).trim()).slice(from);
const deleting = (text) => [...typing(text).toReversed().slice(1), ""];
const [ENTER, REST] = [Symbol("enter"), Symbol("rest")];

test.each([
  ["is still typing", typing("sweet bon"), []],
  ["taps a result", [...typing("sweet bon"), ENTER, ENTER], ["sweet bon"]],
  ["stops to read", [...typing("zeus"), REST, REST, ENTER], ["zeus"]],
  ["mends a slip", [...typing("swet"), "swe", ...typing("sweet", 3), ENTER], ["sweet"]],
  ["takes a letter back", [...typing("wolff"), "wolf", ""], ["wolf"]],
  ["deletes it letter by letter", [...typing("aviator"), ...deleting("aviator")], ["aviator"]],
  ["deletes a finished search slowly", [...typing("zeus"), ENTER, "zeu", REST, "ze", "z", ""], ["zeus"]],
  ["types over it", [...typing("zeus"), ...typing("dede"), ENTER], ["zeus", "dede"]],
  [
    "tries a shorter word after clearing",
    [...typing("wolves"), "", ...typing("wol"), ENTER],
    ["wolves", "wol"],
  ],
  [
    "types over it with the same letter",
    [...typing("starburst"), ...typing("sugar"), ENTER],
    ["starburst", "sugar"],
  ],
  ["shortens it and asks again", [...typing("wolf 2"), ENTER, "wolf", ENTER], ["wolf 2", "wolf"]],
  ["types one letter", ["a", ENTER, ""], []],
])("a visitor who %s", (_, steps, finished) => {
  const told = [];
  const { type, settle } = watchSearches((term) => told.push(term));
  for (const step of steps) {
    if (step === ENTER) settle();
    else if (step !== REST) type(step);
    vi.advanceTimersByTime(step === REST ? 5000 : 1500);
  }
  expect(told).toEqual(finished);
});

test("a search that Back has brought can be deleted without a count", () => {
  const told = [];
  const { type } = watchSearches((term) => told.push(term));
  for (const term of deleting("sweet")) type(term, "sweet");
  expect(told).toEqual([]);
});
