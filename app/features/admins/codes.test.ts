import { expect, test } from "vitest";
import { stepOf } from "./codes.server";

// RFC 6238, appendix B, for SHA-1: "12345678901234567890" in base32, and the last six of each value's eight digits.
const SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

test.each([
  [59, "287082"],
  [1_111_111_109, "081804"],
  [1_111_111_111, "050471"],
  [1_234_567_890, "005 924"],
  [2_000_000_000, "279037"],
  [20_000_000_000, "353130"],
])(
  "at %d seconds the code is %s, and it is taken half a minute early or late, but no further",
  (seconds, code) => {
    const step = Math.floor(seconds / 30);
    const steps = [-30, 0, 30, 60].map((offset) => stepOf(SECRET, code, (seconds + offset) * 1000));
    expect(steps).toEqual([step, step, step, undefined]);
  },
);
