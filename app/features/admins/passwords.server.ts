import { hash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { MB } from "~/lib/constants";
import { createQueue } from "~/lib/runtime/queue.server";

// OWASP's minimum, in its variant that takes 32 MB. The allocator would never return a smaller block to the system.
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

// One at a time, so that a burst of logins leaves a core and the thread pool to the visitors.
const queue = createQueue(40, "çok fazla giriş denemesi var", 10);

const derive = (password: string, salt: string, cost: typeof COST) =>
  queue(
    () =>
      new Promise<Buffer>((resolve, reject) =>
        scrypt(password.normalize("NFKC"), salt, KEY_BYTES, { ...cost, maxmem: 64 * MB }, (error, key) =>
          error ? reject(error) : resolve(key),
        ),
      ),
  );

/** The cost is stored with the hash, so that it can be raised later. */
export async function hashPassword(password: string) {
  const salt = randomBytes(16).toString("hex");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("hex")].join("$");
}

/** Without a hash it takes just as long, so that the time doesn't tell which names have an account. */
export async function isPassword(password: string, stored?: string) {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, "hex"));
}

/** Names one setting of a password, for what must end when that password does. */
export const passwordIdOf = ({ password_hash }: { password_hash: string }) => hash("sha256", password_hash);

/** Easy to copy by eye: no 0, 1, l or o. */
export const toEasyText = (bytes: Uint8Array) =>
  [...bytes].map((byte) => "abcdefghijkmnpqrstuvwxyz23456789"[byte % 32]).join("");

export const randomPassword = () => toEasyText(randomBytes(16));
