// Loaded into Makara under test. Hashing a password takes a third of a second, and the tests do it hundreds of times.
// Only the accounts that a release stored in e2e/fixtures keep their real cost, since their hashes must still match.
import crypto from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const isReleased = (salt) =>
  readdirSync(FIXTURES).some((name) =>
    readFileSync(join(FIXTURES, name, "site/db/makara.sqlite")).includes(salt),
  );

const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, cost, done) =>
  // The wait keeps logins that are sent together in flight together.
  setTimeout(scrypt, 30, password, salt, length, isReleased(salt) ? cost : { N: 2 }, done);
syncBuiltinESMExports();
