// Sends a busy server SIGKILL 100 times, or as often as the argument says.
import { ensureBuilt, ensureInstalled } from "./checkout.js";

ensureInstalled();
ensureBuilt();
const { crashRepeatedly } = await import("../e2e/support/crashes.js");

const rounds = Number(process.argv[2] ?? 100);
const { problems, ...totals } = await crashRepeatedly(rounds, () => process.stdout.write("."));
console.log(`\n${rounds} rounds:`, totals);
console.log(
  problems.length > 0
    ? problems.join("\n")
    : "Nothing acknowledged was lost, and every integrity check passed.",
);
process.exitCode = Number(problems.length > 0);
