import fc from "fast-check";
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ADMIN, startMakara } from "../support/makara.js";
import { flatten } from "../support/panel-routes.js";

const MARKUP = `"'></script></title></textarea><x-evil a=b>`;
const SECRET = "kimse-görmemeli";

let makara;
let ids;
let credentials;

beforeAll(async () => {
  makara = await startMakara();
  const address = `https://example.com/${MARKUP}?a=`;
  const game = await makara.addGame({
    title: MARKUP,
    description: MARKUP,
    coverUrl: address,
    iframeUrl: address,
  });
  const ad = await makara.addAd({ name: MARKUP, href: `${address}şğ`, imageUrl: address });
  ids = [game._id, ad._id];
  credentials = { cookie: await makara.signIn(), authorization: `Bearer ${await makara.getToken()}` };
  for (const name of ["secret.webp", "uploads/.hidden.webp", "uploads/notes.txt"])
    writeFileSync(join(makara.folder, name), SECRET);
});
afterAll(() => makara.stop());

/** Unlike fetch, it sends the path and the method exactly as given. */
function send({ method = "GET", path, headers = {}, body }) {
  return new Promise((resolve, reject) => {
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    request(makara.url, { method, path, headers: { ...length, ...headers }, agent: false }, (response) =>
      readText(response).then(
        (text) => resolve({ status: response.statusCode, headers: response.headers, text }),
        reject,
      ),
    )
      .on("error", reject)
      .end(body);
  });
}

function expectHarmless({ status, headers, text }) {
  // 503 is the AI call's answer while no service is set.
  expect(status < 500 || text.includes("OPENAI_API_KEY"), `${status} ${text.slice(0, 200)}`).toBe(true);
  expect(headers["x-content-type-options"]).toBe("nosniff");
  expect(text).not.toMatch(/\.[cm]?[jt]sx?:\d+:\d+|node:internal|node_modules|SQLite format|root:x:/);
  expect(text).not.toContain(SECRET);
  if (/html|xml/.test(headers["content-type"])) expect(text).not.toContain("<x-evil");
}

// Signing out would leave the rest of the run outside the panel.
// A dialog that stands under several screens is tried under one.
const ROUTES = new Map(flatten().map(({ file, path, screen }) => [screen ? file : path, path || "/"]));
const ROUTE_PATHS = [
  ...new Set([...ROUTES.values(), "/tally", "/uploads/*", "/images/*", "/assets/*"]),
].filter((path) => !path.endsWith("logout"));

const NAMES =
  "q sort after skipped ids id path slot m ad game visit from to gamePage adPage gameSort adSort adFilter draft next resent typed kept all remove base formId person item entry page range kind deletion returnTo upTo role _routes intent title name href coverUrl iframeUrl imageUrl description adType weight startsAt endsAt maxImpressions isActive username password gameName __proto__ constructor".split(
    " ",
  );
const oddText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 12 }),
  fc.constantFrom(
    MARKUP,
    "",
    "-1",
    "1e999",
    "9".repeat(30),
    "\0",
    "../../etc/passwd",
    "2026-02-30",
    "0001-01-01",
    "' or 1=1 --",
    "İı".repeat(150),
    "__proto__",
    "played",
    "az",
    "home",
  ),
);
const oddSegment = fc.oneof(
  oddText.map(encodeURIComponent),
  fc.constantFrom("%", "%ff", "%00", "..", "..%2f", "%2e%2e/secret.webp", "\\", "/"),
);
const oddFields = fc.array(fc.tuple(fc.constantFrom(...NAMES), oddText), { maxLength: 5 });
const oddJson = fc.dictionary(
  fc.constantFrom(...NAMES),
  fc.oneof(oddText, fc.jsonValue({ maxDepth: 1 }), fc.constant("\ud800")),
);
const multipart = (fields) =>
  `${fields.map(([name, value]) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`).join("")}--b--\r\n`;
const oddBody = fc.oneof(
  oddFields.map((fields) => ["application/x-www-form-urlencoded", String(new URLSearchParams(fields))]),
  oddFields.map((fields) => ["multipart/form-data; boundary=b", multipart(fields)]),
  oddJson.map((value) => ["application/json", JSON.stringify(value)]),
  fc.tuple(
    fc.constantFrom(
      "text/plain",
      "multipart/form-data",
      "multipart/form-data; boundary=b",
      "application/json; charset=utf-16",
      ";",
    ),
    oddText,
  ),
);

test.each(ROUTE_PATHS)("%s takes odd requests without harm", async (route) => {
  const oddRequest = fc.record({
    method: fc.constantFrom(
      "GET",
      "GET",
      "GET",
      "POST",
      "POST",
      "POST",
      "PUT",
      "PATCH",
      "DELETE",
      "HEAD",
      "OPTIONS",
      "TRACE",
      "PROPFIND",
    ),
    segment: fc.oneof(oddSegment, fc.constantFrom(...ids)),
    suffix: fc.constantFrom("", "", "", ".data", "/"),
    query: oddFields,
    body: oddBody,
    isSignedIn: fc.constantFrom(true, true, true, false),
    headers: fc.constantFrom(
      {},
      {},
      {},
      { cookie: "makara_session=%E0%" },
      { host: "a b" },
      { origin: "null" },
      { range: "bytes=9-1" },
    ),
  });
  const property = fc.asyncProperty(
    oddRequest,
    async ({ method, segment, suffix, query, body: [type, body], isSignedIn, headers }) => {
      // The two items with markup in them have to stay for the later routes.
      const target =
        method !== "GET" && /delete/i.test(method + route) && ids.includes(segment) ? "yok" : segment;
      const path = `${route.replace(/:\w+|\*/, () => target)}${suffix}?${new URLSearchParams(query)}`;
      const allHeaders = { "content-type": type, ...(isSignedIn && credentials), ...headers };
      expectHarmless(
        await send({
          method,
          path,
          headers: allHeaders,
          body: ["GET", "HEAD"].includes(method) ? undefined : body,
        }),
      );
    },
  );
  await fc.assert(property, {
    seed: parseInt(hash("sha1", route).slice(0, 6), 16),
    numRuns: Number(process.env.RUNS ?? 40),
    endOnFailure: true,
  });
  expect(makara.output.stderr).not.toContain("unexpected error");
});

test.each([
  "//",
  "//example.com/",
  "*",
  "http://127.0.0.1/",
  "/uploads/../secret.webp",
  "/uploads/..%2fsecret.webp",
  "/images/%2e%2e/%2e%2e/secret.webp",
  "/uploads/.hidden.webp",
  "/uploads/notes.txt",
  "/uploads/../db/makara.sqlite",
  "/uploads/%00.webp",
  "/assets/../../server/index.js",
  "/__manifest?paths=/",
])("%s gives nothing away", async (path) => expectHarmless(await send({ path })));

test("a page allows only its own scripts, and can't be framed", async () => {
  for (const path of ["/", `/game/${ids[0]}`, "/admin/dashboard", "/yok"]) {
    const { headers, text } = await send({ path, headers: credentials });
    const policy = headers["content-security-policy"];
    // Structured data is never run.
    const hashes = [...text.matchAll(/<script(?! type="application\/ld\+json")[^>]*>(.*?)<\/script>/gs)].map(
      ([, code]) => `'sha256-${hash("sha256", code, "base64")}'`,
    );
    expect(/script-src ([^;]+)/.exec(policy)[1].split(" ")).toEqual(["'self'", ...hashes]);
    expect(policy).toContain("frame-ancestors 'none'");
    expect(headers["strict-transport-security"]).toBeUndefined();
  }
});

test("a form or a count from another site is refused", async () => {
  const form = { ...credentials, "content-type": "application/x-www-form-urlencoded" };
  for (const claim of [
    { origin: "https://evil.example" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    for (const path of [
      "/admin/login",
      "/admin/logout",
      "/api/../admin/logout",
      `/admin/dashboard/games/delete.data?id=${ids[0]}`,
      "/tally?visit",
    ]) {
      const response = await send({
        method: "POST",
        path,
        headers: { ...form, ...claim },
        body: String(new URLSearchParams(ADMIN)),
      });
      expect([response.status, response.text]).toEqual([403, expect.stringContaining("başka bir adresten")]);
    }
  }
  expect((await send({ path: "/admin/dashboard", headers: credentials })).status).toBe(200);
});

test.each([
  ["/api/auth/login", "application/json"],
  ["/admin/login", "application/x-www-form-urlencoded"],
])("%s refuses a body over 256 kB before it has all been sent", async (path, type) => {
  for (const length of [{ "content-length": "20000000" }, { "transfer-encoding": "chunked" }]) {
    const outgoing = request(makara.url, {
      method: "POST",
      path,
      headers: { "content-type": type, ...length },
    });
    outgoing.write("x".repeat(300_000));
    const response = await new Promise((resolve, reject) =>
      outgoing.on("response", resolve).on("error", reject),
    );
    expect([response.statusCode, await readText(response)]).toEqual([413, expect.stringContaining("256 kB")]);
    outgoing.destroy();
  }
});

test("a scanner's 404 is one line, and a person's is a page", async () => {
  for (const path of ["/.env", "/.git/config", "/wp-login.php", "/wp-admin/", "/yedek.sql", "/assets/old.js"])
    expect(await send({ path })).toMatchObject({ status: 404, text: "Sayfa bulunamadı" });
  for (const path of ["/eski-oyun/", "/eski.html", "/administrator", "/game/yok.php"])
    expect(await send({ path })).toMatchObject({ status: 404, text: expect.stringContaining("<h1>") });
  for (const path of ["/robots.txt", "/sitemap.xml"]) expect((await send({ path })).status).toBe(200);
  expect(makara.output.stderr).not.toContain("eski-oyun");
});

test("a client that sends requests far ahead of their answers is dropped", async () => {
  const answersTo = async (count) => {
    const socket = connect(new URL(makara.url).port, "127.0.0.1");
    const ask = (header) => `GET /robots.txt HTTP/1.1\r\nHost: a\r\n${header}\r\n`;
    socket.write(ask("").repeat(count - 1) + ask("Connection: close\r\n"));
    return (await readText(socket).catch(() => "")).split("200 OK").length - 1;
  };
  expect([await answersTo(9), await answersTo(10), await answersTo(50)]).toEqual([9, 0, 0]);
  await answersTo(1);
  expect(makara.output.stderr).not.toContain("Node's parser");
});

test("forwarded headers count only behind a trusted proxy", async () => {
  const proxied = await startMakara({ env: { TRUST_PROXY: "1" } });
  const headers = { "X-Forwarded-Proto": "https", "X-Forwarded-Host": "oyun.example.com" };
  const [trusting, ignoring] = await Promise.all(
    [proxied, makara].map((server) => server.call("GET", "/robots.txt", undefined, headers)),
  );
  expect(trusting.text).toContain("https://oyun.example.com/sitemap.xml");
  expect(trusting.headers.get("Strict-Transport-Security")).toContain("max-age=");
  expect(ignoring.text).toContain(`${makara.url}/sitemap.xml`);
  await proxied.stop();
});
