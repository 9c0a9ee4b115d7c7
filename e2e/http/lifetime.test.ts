import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { crashRepeatedly } from "../support/crashes.js";
import { DATABASE, rowsIn, scratchFolders } from "../support/folders.js";
import { hurried } from "../support/hurry.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { AI_KEY, AI_TEXT, startStandIns } from "../support/stand-ins.js";
import { uploadPicture } from "../support/workload.js";

const scratch = scratchFolders();
const FORM = { "Content-Type": "application/x-www-form-urlencoded" };

async function start(options) {
  const makara = await startMakara(options);
  onTestFinished(() => makara.stop("SIGKILL"));
  return makara;
}

const isListening = ({ url }) => fetch(`${url}/healthz`).then(Boolean, () => false);

test("SIGKILL loses nothing that was acknowledged", async () => {
  expect((await crashRepeatedly(3)).problems).toEqual([]);
});

test("SIGTERM lets an open request finish", async () => {
  const folder = scratch();
  const makara = await start({ folder });
  const headers = {
    Authorization: `Bearer ${await makara.getToken()}`,
    "Content-Type": "application/json",
    Expect: "100-continue",
  };
  const req = request(`${makara.url}/api/games`, { method: "POST", headers });
  await once(req, "continue");
  makara.child.kill("SIGTERM");
  await expect.poll(() => isListening(makara), { timeout: 30_000 }).toBe(false);

  req.end(JSON.stringify({ title: "Son Anda", coverUrl: makara.url, iframeUrl: makara.url }));
  const [res] = await once(req, "response");
  expect(await json(res)).toMatchObject({ success: true });
  expect(await makara.ended).toBe(0);
  expect(rowsIn(join(folder, DATABASE), "select 1 from games where title = 'Son Anda'")).toHaveLength(1);
});

test("SIGTERM lets a job finish its step, and start no other", async () => {
  // An AI service that answers when the test says so.
  const service = createServer().listen(0, "127.0.0.1");
  await once(service, "listening");
  onTestFinished(() => void service.close());
  const folder = scratch();
  const OPENAI_BASE_URL = `http://127.0.0.1:${service.address().port}`;
  const makara = await start({
    folder,
    env: { OPENAI_BASE_URL, OPENAI_API_KEY: AI_KEY, STARTER_GAMES: "0" },
  });
  const asked = once(service, "request");
  await makara.call("POST", "/admin/dashboard/games/bulk-add", "", {
    ...FORM,
    Cookie: await makara.signIn(),
  });
  const [, res] = await asked;
  makara.child.kill("SIGTERM");
  await expect.poll(() => isListening(makara), { timeout: 30_000 }).toBe(false);

  res.setHeader("Content-Type", "application/json");
  res.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { content: AI_TEXT } }] }));
  expect(await makara.ended).toBe(0);
  expect(rowsIn(join(folder, DATABASE), "select description from games")).toEqual([{ description: AI_TEXT }]);
});

test("clients that never finish their request are dropped", async () => {
  const makara = await start({ env: hurried(100) });
  const answerTo = (start) => {
    const socket = connect(new URL(makara.url).port, "127.0.0.1");
    socket.write(start);
    return text(socket);
  };
  const answers = await Promise.all([
    answerTo(""),
    answerTo("GET / HTTP/1.1\r\nHost: a"),
    answerTo("POST /api/auth/login HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n{"),
  ]);
  for (const answer of answers) expect(answer).toMatch(/^HTTP\/1.1 408/);
  expect(makara.output.stderr).not.toContain('"error"');
});

test("once their day is over, no file holds a trace of its visitors", async () => {
  const folder = scratch();
  const yesterday = await start({ folder, now: "2026-03-09T12:00:00Z" });
  await yesterday.call("POST", "/tally?visit");
  const [{ salt, hash }] = yesterday.sql("select salt, hash from visitor_salts, visitor_hashes");
  await yesterday.stop("SIGKILL");

  const makara = await start({ folder, now: "2026-03-09T21:00:00Z" });
  await expect.poll(() => makara.output.stderr, { timeout: 30_000 }).toContain("daily backup taken");
  const files = Buffer.concat(["", "-wal"].map((suffix) => readFileSync(join(folder, DATABASE + suffix))));
  expect([files.includes(salt), files.includes(hash)]).toEqual([false, false]);
});

test("the log is a JSON line for each change, with no password, token, key or address", async () => {
  const standIns = await startStandIns();
  onTestFinished(() => standIns.stop());
  standIns.ai.reply = "wrongKey";
  const makara = await start({ env: { ...standIns.aiSettings, TRUST_PROXY: "1" } });
  const visitor = { "X-Forwarded-For": "203.0.113.77" };
  const [token, Cookie] = [await makara.getToken(), await makara.signIn()];

  await makara.call("POST", "/api/auth/login", { username: "admin", password: "yanlış-şifre" }, visitor);
  await makara.call("POST", "/api/auth/login", `{"password":"${ADMIN.password}"`, visitor);
  await makara.call("POST", "/admin/login", `username=${ADMIN.password}&password=x`, { ...FORM, ...visitor });
  await makara.admin("POST", "/api/games/gpt-description", { gameName: "Sugar Rush" });
  const game = await makara.addGame({ title: "Kayıt" });
  await makara.call("POST", `/tally?game=${game._id}`, "", visitor);
  await uploadPicture(makara);
  // A fault of ours, so that stacks are logged too.
  makara.sql("alter table ads rename to gone");
  await makara.call("GET", "/api/ads", undefined, { Authorization: `Bearer ${token}`, ...visitor });
  await makara.call("GET", "/admin/dashboard", undefined, { Cookie, ...visitor });
  await makara.stop();

  const messages = makara.output.stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  expect(messages.filter((message) => message === "game added")).toHaveLength(1);
  expect(messages).toEqual(
    expect.arrayContaining(["picture uploaded", "no description from the AI service", "unexpected error"]),
  );
  const cookieValue = Cookie.split("=")[1];
  const cookieToken = JSON.parse(atob(decodeURIComponent(cookieValue)));
  for (const secret of [
    ADMIN.password,
    "yanlış-şifre",
    token,
    cookieValue,
    cookieToken,
    AI_KEY,
    "203.0.113.77",
  ])
    expect(makara.output.stdout + makara.output.stderr).not.toContain(secret);
});
