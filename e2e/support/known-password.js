// Loaded into the server under test. Hashing takes a third of a second and the tests sign in hundreds of times, so the
// admin's own password is hashed once for each salt, and the usual editor's cheaply. Every other password takes its real time.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

const { scrypt } = crypto;
const [, , , , knownSalt, knownKey = ""] = process.env.KNOWN_HASH?.split("$") ?? [];
const keys = new Map([[knownSalt, Buffer.from(knownKey, "hex")]]);

crypto.scrypt = (password, salt, length, cost, done) => {
  if (password === "editörün-şifresi") return scrypt(password, salt, length, { N: 2 }, done);
  if (password !== process.env.ADMIN_PASSWORD) return scrypt(password, salt, length, cost, done);
  if (keys.has(salt)) return void setImmediate(done, null, keys.get(salt));
  scrypt(password, salt, length, cost, (error, key) => {
    if (key) keys.set(salt, key);
    done(error, key);
  });
};
syncBuiltinESMExports();
