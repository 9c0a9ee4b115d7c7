import { expect, test } from "vitest";
import { drawByWeight, takeTicket } from "./draw.server";

/** Park and Miller's generator: the same numbers on every run. */
function seeded(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function tally(weights, draws, random) {
  const ads = weights.map((weight) => ({ weight, drawn: 0 }));
  for (let draw = 0; draw < draws; draw++) drawByWeight(ads, random()).drawn++;
  return ads.map(({ drawn }) => drawn);
}

test.each([[[1, 1]], [[1, 3]], [[1, 100]], [[70, 20, 9, 1]]])("weights %j get their shares", (weights) => {
  const draws = 100_000;
  const sum = weights.reduce((a, b) => a + b);
  tally(weights, draws, seeded(20_260_309)).forEach((drawn, index) => {
    const share = weights[index] / sum;
    const deviation = Math.sqrt(draws * share * (1 - share));
    expect(Math.abs(drawn - draws * share)).toBeLessThan(4 * deviation);
  });
});

test("evenly spread draws give exactly the weights", () => {
  let step = 0;
  expect(tally([5, 1, 94], 100, () => (step++ + 0.5) / 100)).toEqual([5, 1, 94]);
});

test("the lowest and highest draws both find an ad, and no ads give none", () => {
  expect(tally([1, 100], 1, () => 0)).toEqual([1, 0]);
  expect(tally([100, 1], 1, () => 1 - 2 ** -53)).toEqual([0, 1]);
  expect(drawByWeight([])).toBeUndefined();
});

test("any twenty turns of a place give four equal ads four to six each, whatever other places do", () => {
  for (let page = 0; page < 200; page++) {
    const drawn = tally([1, 1, 1, 1], 20, () => takeTicket("other") && takeTicket(`home ${page}`));
    expect(drawn.filter((count) => count < 4 || count > 6)).toEqual([]);
  }
});
