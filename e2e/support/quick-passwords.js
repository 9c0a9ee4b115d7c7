// Loaded into Makara under test. Hashing a password takes a third of a second, and the tests do it hundreds of times.
// Only the accounts that a release stored in e2e/fixtures keep their real cost, once a run, since their hashes must
// still match.
import crypto from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { kept } from "./kept.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const isReleased = (salt) =>
  readdirSync(FIXTURES).some((name) =>
    readFileSync(join(FIXTURES, name, "site/db/makara.sqlite")).includes(salt),
  );

const keyOf = (password, salt, length, cost) =>
  isReleased(salt)
    ? kept([password, salt, length, cost], () => crypto.scryptSync(password, salt, length, cost))
    : crypto.scryptSync(password, salt, length, { N: 2 });

crypto.scrypt = (password, salt, length, cost, done) =>
  // The wait keeps logins that are sent together in flight together.
  setTimeout(() => done(null, keyOf(password, salt, length, cost)), 30);
syncBuiltinESMExports();
