// Sends SIGKILL to a busy server 100 times, or as often as the argument says, and then to some restores.
// Nothing that was acknowledged may be lost, and a restore must leave either the old site or the new one.
import assert from "node:assert/strict";
import { crashRepeatedly } from "../support/crashes.js";
import { cutRestoresShort } from "../support/cut-restores.js";

const rounds = Number(process.argv[2] ?? 100);
assert.ok(rounds >= 1, `"${process.argv[2]}" is neither a check nor a number of kills.`);
const server = await crashRepeatedly(rounds, (round) => round % 20 === 0 && console.log(`${round} kills`));
console.log(`The server, killed ${rounds} times:`, server);

const restoreRounds = Math.ceil(rounds / 4);
const restores = await cutRestoresShort(restoreRounds);
console.log(`A restore, killed ${restoreRounds} times:`, restores);
assert.deepEqual(server.problems, []);
assert.equal(restores.mixed, 0, "A restore left a mix of two sites.");
