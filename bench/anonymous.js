// What anonymous clients can send, for memory.js. Each case returns a line about what it got.
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { withPages } from "./articles.js";
import { load } from "./load.js";
import { endlessAddresses } from "./work.js";

const SECONDS = 8;
const FORM = "application/x-www-form-urlencoded";

/** Opens connections that send their parts, and then neither finish nor read. */
async function hold({ url }, count, partsOf) {
  const sockets = Array.from({ length: count }, (_, index) => {
    const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
    for (const part of partsOf(index)) socket.write(part);
    return socket.pause();
  });
  await sleep(SECONDS * 1000);
  for (const socket of sockets) socket.destroy();
  return `${count} connections`;
}

function unfinished(site, count, path, type, bytes) {
  const head = `POST ${path} HTTP/1.1\r\nHost: a\r\nContent-Type: ${type}\r\nContent-Length: ${bytes + 1}\r\n\r\n`;
  const body = Buffer.alloc(bytes, "x");
  return hold(site, count, () => [head, body]);
}

/** Four clients post without pause. */
async function post(site, path, type, bodyOf) {
  const statuses = {};
  const until = performance.now() + SECONDS * 1000;
  const client = async () => {
    for (let sent = 0; performance.now() < until; sent++) {
      const headers = { "Content-Type": type, "X-Forwarded-For": `10.0.${sent >> 8}.${sent & 255}` };
      const { status } = await site.call("POST", path, bodyOf(), headers).catch(() => ({ status: "cut" }));
      statuses[status] = (statuses[status] ?? 0) + 1;
    }
  };
  await Promise.all([client(), client(), client(), client()]);
  return JSON.stringify(statuses);
}

async function flood({ url }, lines, seconds = SECONDS) {
  return `${(await load(url, lines, seconds, "endless")).requests} requests`;
}

const guessPasswords = (site) =>
  post(site, "/api/auth/login", "application/json", () => ({ username: "admin", password: "yanlış" }));

const emptyFields = "a&".repeat(500_000);
const markup = `username=a&typed=${"<".repeat(250_000)}`;

export const ANONYMOUS_CASES = {
  "Each of 2,000 pages with a full article": {
    prepare: withPages,
    run: (site) =>
      flood(site, [
        "GET /yazilar",
        "GET /sitemap.xml",
        ...Array.from({ length: 2000 }, (_, n) => `GET /yazi/y${n + 1}`),
      ]),
  },
  "Unfinished logins of 1 MB": {
    run: (site) => unfinished(site, 500, "/api/auth/login", "application/json", 1_000_000),
  },
  "Unfinished logins just under the limit": {
    run: (site) => unfinished(site, 1500, "/admin/login", FORM, 260_000),
  },
  "Unfinished forms with a file": {
    run: (site) => unfinished(site, 500, "/admin/login?resent", "multipart/form-data; boundary=b", 5_000_000),
  },
  "Unfinished headers": {
    run: (site) => hold(site, 1900, () => [`GET / HTTP/1.1\r\nX: ${"x".repeat(16_000)}`]),
  },
  "500,000 empty fields": { run: (site) => post(site, "/admin/login", FORM, () => emptyFields) },
  "120,000 empty fields": {
    run: (site) => post(site, "/admin/login", FORM, () => emptyFields.slice(0, 240_000)),
  },
  "Markup for the login to give back": { run: (site) => post(site, "/admin/login", FORM, () => markup) },
  "Requests sent ahead, and never read": {
    run: (site) => hold(site, 200, (index) => [`GET /?q=${index} HTTP/1.1\r\nHost: a\r\n\r\n`.repeat(2000)]),
  },
  "Tagged lists of 6,620 games": { scale: 10, run: (site) => flood(site, ["GET /api/games?_={n}"]) },
  "Lists of 6,620 games that no cache can share, never read": {
    scale: 10,
    run: (site) => hold(site, 500, () => ["GET /api/games HTTP/1.1\r\nHost: a\r\nAuthorization: x\r\n\r\n"]),
  },
  "Endless addresses and guessed passwords, with the cache full": {
    scale: 10,
    async run(site) {
      await flood(
        site,
        site.gameIds.map((id) => `GET /game/${id}`),
        15,
      );
      return (await Promise.all([flood(site, endlessAddresses(site)), guessPasswords(site)])).join(", ");
    },
  },
};
