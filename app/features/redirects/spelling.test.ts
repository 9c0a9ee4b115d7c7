import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_OLD_ADDRESSES, oldAddressesUpTo } from "./spelling.server";

test("a stored address stays as it is when its list is saved again", () => {
  const PIECES = [
    ..."aIİış/?&=+,;. \\%",
    "s\u0327",
    "%2B",
    "%2F",
    "%25",
    "%41",
    "%2e",
    "%5C",
    "%20",
    "%2C",
    "http:",
    "%C5",
  ];
  const address = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 10 })
    .map((parts) => `/x${parts.join("")}`);
  fc.assert(
    fc.property(address, (typed) => {
      const { data: stored } = oldAddressesUpTo(MAX_OLD_ADDRESSES).safeParse(typed);
      fc.pre(stored !== undefined);
      expect(oldAddressesUpTo(MAX_OLD_ADDRESSES).parse(stored)).toEqual(stored);
    }),
    { seed: 2026, numRuns: Number(process.env.RUNS ?? 2000) },
  );
});
