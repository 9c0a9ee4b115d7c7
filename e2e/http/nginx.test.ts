import { once } from "node:events";
import { writeFileSync, mkdirSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";
import { MB } from "~/lib/constants";
import { ADMIN, startMakara } from "../support/makara.js";
import { startNginx } from "../support/nginx.js";
import { picture } from "../support/stand-ins.js";

let makara, nginx, bearer;
beforeAll(async () => {
  makara = await startMakara({ env: { TRUST_PROXY: "1" } });
  nginx = await startNginx(makara.url);
  bearer = { Authorization: `Bearer ${await makara.getToken()}` };
});
afterAll(() => Promise.all([nginx.stop(), makara.stop()]));

/** Over TLS, trusting only the test's certificate. `from` is the visitor's address. */
async function send(method, path, { body, headers, from } = {}) {
  const encoded = new Response(body);
  const bytes = Buffer.from(await encoded.arrayBuffer());
  const req = request(nginx.url + path, {
    method,
    ca: nginx.certificate,
    localAddress: from,
    servername: headers?.Host,
    headers: { ...Object.fromEntries(encoded.headers), "User-Agent": "node", ...headers },
  });
  const [res] = await once(req.end(bytes), "response");
  const content = await buffer(res);
  return { status: res.statusCode, headers: res.headers, content, json: () => JSON.parse(String(content)) };
}

async function upload(megabytes) {
  const jpeg = await picture(800, 400).jpeg().toBuffer();
  const body = new FormData();
  body.set("image", new File([jpeg, Buffer.alloc(Math.round(megabytes * MB) - jpeg.length)], "foto.jpg"));
  return send("POST", "/api/upload/ad", { body, headers: bearer });
}

test("the operator signs in with a Secure cookie, and posts a form", async () => {
  const Origin = nginx.url;
  const login = await send("POST", "/admin/login", { body: new URLSearchParams(ADMIN), headers: { Origin } });
  expect(login.status).toBe(303);
  expect(login.headers["set-cookie"][0]).toMatch(/; Secure/);
  expect(login.headers["strict-transport-security"]).toContain("max-age");

  const Cookie = login.headers["set-cookie"][0].split(";")[0];
  expect((await send("GET", "/admin/dashboard", { headers: { Cookie } })).status).toBe(200);
  expect((await send("GET", "/admin/dashboard")).status).toBe(303);

  const logOut = (origin) => send("POST", "/admin/logout", { headers: { Cookie, Origin: origin } });
  expect((await logOut("https://other.example")).status).toBe(403);
  expect((await logOut(Origin)).status).toBe(303);
  expect((await send("GET", "/admin/dashboard", { headers: { Cookie } })).status).toBe(303);
});

test("a 4.9 MB picture is stored and served", async () => {
  const answer = await upload(4.9);
  expect(answer.status).toBe(201);
  expect((await send("GET", answer.json().imageUrl)).headers["content-type"]).toBe("image/webp");
});

test.each([6, 25, 30])("%d MB gets Makara's own message", async (megabytes) => {
  const answer = await upload(megabytes);
  expect([answer.status, answer.json().error]).toEqual([413, UPLOAD_MESSAGES.tooLarge]);
});

test("visitors are told apart by their real address, whatever they claim, and it is in no log", async () => {
  const visit = (from, claimed) =>
    send("POST", "/tally?visit", { from, headers: { "X-Forwarded-For": claimed } });
  await visit("127.0.0.2", "203.0.113.1");
  await visit("127.0.0.2", "203.0.113.2");
  await visit("127.0.0.3", "203.0.113.1");
  await visit("127.0.0.4", "203.0.113.1");
  expect(makara.sql("select sum(visitors) as visitors from site_days")).toEqual([{ visitors: 3 }]);
  expect(nginx.logs() + makara.output.stderr).not.toMatch(/127\.0\.0\.[234]|203\.0\.113/);
});

test("a shareable answer is kept, but not into the next second", async () => {
  const game = await makara.addGame({ title: "Önbellek" });
  const title = async () => (await send("GET", `/api/games/${game._id}`)).json().data.title;
  let edits = 0;
  // An attempt fails when the second happens to end in the middle of it.
  const isKept = async () => {
    const before = await title();
    await makara.admin("PUT", `/api/games/${game._id}`, { title: `Önbellek ${++edits}` });
    return (await title()) === before;
  };
  await expect.poll(isKept, { timeout: 30_000 }).toBe(true);

  await sleep(1020 - (Date.now() % 1000));
  expect(await title()).toBe(`Önbellek ${edits}`);
});

test("a token's answer is neither taken from the cache nor put in it", async () => {
  await makara.addAd({ name: "Kapalı", isActive: false });
  const count = async (headers) => (await send("GET", "/api/ads", { headers })).json().data.length;
  expect([await count(bearer), await count(), await count(bearer), await count()]).toEqual([1, 0, 1, 0]);
});

test("each client gets an encoding that it can read", async () => {
  const get = (accepted) => send("GET", "/api/games", { headers: { "Accept-Encoding": accepted } });
  const [br, gzip, plain] = [await get("gzip, deflate, br"), await get("br;q=0, gzip"), await get("zstd")];
  expect(brotliDecompressSync(br.content)).toEqual(plain.content);
  expect(gunzipSync(gzip.content)).toEqual(plain.content);
  expect((await get("gzip;q=1, br;q=0.1")).headers["content-encoding"]).toBe("gzip");
});

test("each call to an ad slot counts, and a HEAD doesn't", async () => {
  const ad = await makara.addAd();
  for (const method of ["GET", "HEAD", "GET"]) await send(method, "/api/ads/banner");
  expect(makara.sql("select impressions from ads where id = ?", ad._id)).toEqual([{ impressions: 2 }]);
});

test("plain HTTP only redirects, and renews the certificate", async () => {
  const { status, headers } = await fetch(`${nginx.httpUrl}/admin?a=1`, { redirect: "manual" });
  expect([status, headers.get("Location")]).toEqual([301, `${nginx.url}/admin?a=1`]);

  const challenges = join(nginx.filesFolder, ".well-known/acme-challenge");
  mkdirSync(challenges, { recursive: true });
  writeFileSync(join(challenges, "token"), "proof");
  expect(await (await fetch(`${nginx.httpUrl}/.well-known/acme-challenge/token`)).text()).toBe("proof");
  expect(String((await send("GET", "/.well-known/acme-challenge/token")).content)).toBe("proof");
});

test("a further name leads to the site's own, where counting works", async () => {
  const { status, headers } = await send("GET", "/game/a?q=b", { headers: { Host: "www.localhost" } });
  expect([status, headers.location]).toEqual([301, `${nginx.url}/game/a?q=b`]);
  expect((await send("POST", "/tally?visit", { headers: { Origin: nginx.url } })).status).toBe(204);
});

test("a search is never kept as the plain page, however it is spelt", async () => {
  for (const query of ["q=yokboyle", "%71=yokboyle", "fbclid=1&q=yokboyle", "Q=a&q=yokboyle"]) {
    await send("GET", `/?${query}`);
    expect(String((await send("GET", "/?fbclid=2")).content)).not.toContain("yokboyle");
  }
});

test("one address has 64 requests at a time in Makara, while cached pages and other addresses go on", async () => {
  const from = "127.0.0.9";
  const answered = [];
  const stalled = Array.from({ length: 65 }, () => {
    const options = {
      method: "POST",
      ca: nginx.certificate,
      localAddress: from,
      headers: { "Content-Length": 9 },
    };
    const req = request(`${nginx.url}/api/auth/login`, options).on("error", () => {});
    req.on("response", (res) => answered.push(res.statusCode)).write("{");
    return req;
  });
  // The refusal shows that every place is taken. A request sent before it could take one, and free it again.
  await expect.poll(() => answered).toEqual([429]);
  const statusOf = async (path, from) => (await send("GET", path, { from })).status;
  expect(await statusOf("/yok", from)).toBe(429);
  expect((await send("GET", "/api/stats", { from })).json().error).toContain("çok fazla istek");
  // Another visitor brings the page into the cache, which then answers any tagged link to it.
  let tag = 0;
  const visits = async () => [await statusOf("/", "127.0.0.8"), await statusOf(`/?fbclid=${tag++}`, from)];
  await expect.poll(visits).toEqual([200, 200]);
  expect(answered).toEqual([429]);
  for (const req of stalled) req.destroy();
});
