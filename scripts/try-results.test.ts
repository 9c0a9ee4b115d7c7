import { expect, test } from "vitest";
import { CANNOT_RUN } from "./system-tools.js";
import { readChecks, resultOf, tableOf } from "./try-results.js";

const KNOWN = { bucket: {}, kills: { takesWords: true } };

test("all checks run unless some are named, and a misspelt name runs none", () => {
  const asked = (...args) => readChecks(args, KNOWN).checks?.map(({ name, words }) => [name, ...words]);
  expect(asked()).toEqual([["bucket"], ["kills"]]);
  expect(asked("kills", "5", "bucket")).toEqual([["kills", "5"], ["bucket"]]);
  for (const args of [["kils"], ["bucket", "kils"]])
    expect(readChecks(args, KNOWN)).toEqual({ problem: expect.stringMatching(/"kils".*bucket, kills/) });
});

test("only a check that was tried whole and ended well reads as passed", () => {
  const skipped = "npm 12: NOT TRIED";
  const endings = {
    whole: resultOf(0, ["works"]),
    part: resultOf(0, ["works", skipped]),
    lacking: resultOf(CANNOT_RUN, ["Installing", "weed is needed.", ""]),
    broken: resultOf(1, [skipped, "AssertionError: mixed", "  at kills.js"]),
    killed: resultOf("SIGKILL", []),
  };
  const rows = Object.entries(endings).map(([name, ending]) => ({ name, ...ending, seconds: 61.2 }));
  expect(tableOf(rows).split("\n")).toEqual([
    "Check    Result        Time  Why",
    "whole    passed        61 s",
    "part     PARTLY TRIED  61 s  npm 12: NOT TRIED",
    "lacking  NOT TRIED     61 s  weed is needed.",
    "broken   FAILED        61 s  AssertionError: mixed",
    "killed   FAILED        61 s  It ended with SIGKILL.",
  ]);
});
