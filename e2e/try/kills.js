// Sends SIGKILL to a busy server 100 times, or as often as the argument says, and then to some restores.
import { ensureBuilt, ensureInstalled } from "../../scripts/checkout.js";

ensureInstalled();
ensureBuilt();
const { crashRepeatedly } = await import("../support/crashes.js");
const { cutRestoresShort } = await import("../support/cut-restores.js");

const rounds = Number(process.argv[2] ?? 100);
const server = await crashRepeatedly(rounds, () => process.stdout.write("."));
console.log(`\nThe server, killed ${rounds} times:`, server);

const restoreRounds = Math.ceil(rounds / 4);
const restores = await cutRestoresShort(restoreRounds);
console.log(`A restore, killed ${restoreRounds} times:`, restores);
process.exitCode = Number(server.problems.length > 0 || restores.mixed > 0);
