import { setTimeout as sleep } from "node:timers/promises";
import { execFile, fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { PHONE } from "../e2e/support/devices.js";
import { newFolder } from "../e2e/support/makara.js";
import { ensureProgram } from "../scripts/system-tools.js";

const WRK = ensureProgram("wrk");
const HEADERS = { "Accept-Encoding": "gzip, deflate, br", "User-Agent": PHONE.userAgent };

export const ROUNDS = 3;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Loads a server on loopback over 32 connections. `lines` are "METHOD path"; see requests.lua. */
export async function load(url, lines, seconds, mode = "") {
  const folder = newFolder();
  const file = join(folder, "requests");
  writeFileSync(file, lines.join("\n"));
  const headers = Object.entries(HEADERS).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const script = join(import.meta.dirname, "requests.lua");
  const args = [
    "-t1",
    "-c32",
    `-d${seconds}s`,
    "--timeout",
    "10s",
    ...headers,
    "-s",
    script,
    url,
    "--",
    file,
    mode,
  ];
  const { stdout } = await promisify(execFile)(WRK, args).finally(() => rmSync(folder, { recursive: true }));
  const result = JSON.parse(stdout.trim().split("\n").at(-1));
  return { ...result, rate: result.requests / result.seconds };
}

/** An answer's bytes as they go over the wire. */
export async function record(url, line, extraHeaders, body) {
  const [method, path] = line.split(" ");
  const [response] = await once(
    request(url + path.replace("{n}", "0"), {
      method,
      headers: { ...HEADERS, ...extraHeaders },
      agent: false,
    }).end(body),
    "response",
  );
  // Node adds these itself.
  const headers = Object.entries(response.headers).filter(
    ([name]) => !["date", "connection", "keep-alive"].includes(name),
  );
  return { status: response.statusCode, headers: Object.fromEntries(headers), body: await buffer(response) };
}

/** The time that the server's threads have run, which Linux counts in nanoseconds. */
export function processorMs({ child }) {
  const threads = `/proc/${child.pid}/task`;
  const msOf = (thread) => parseInt(readFileSync(join(threads, thread, "schedstat"), "utf8")) / 1e6;
  return readdirSync(threads).reduce((sum, thread) => sum + msOf(thread), 0);
}

/** Times one request. Throws unless it succeeds, since a redirect or an error would pass for a quick answer. */
export async function timed(site, line, headers, body) {
  const [logged, processorBefore, start] = [site.output.stderr.length, processorMs(site), performance.now()];
  const { status } = await record(site.url, line, headers, body);
  const ms = performance.now() - start;
  // A screen still opens when one of its parts fails, but the server logs that.
  const fault = /^.*"level":"error".*/m.exec(site.output.stderr.slice(logged))?.[0] ?? "";
  if (![200, 201].includes(status) || fault) throw new Error(`${line} answered ${status}. ${fault}`);
  return { ms, processorMs: processorMs(site) - processorBefore };
}

export function startBare() {
  const child = fork(join(import.meta.dirname, "bare.js"), { serialization: "advanced" });
  return {
    /** Records the real server's answer to the first line of each method, to send it from then on. Returns the bare server's address. */
    async imitate(url, lines) {
      const answers = {};
      for (const line of lines) answers[line.split(" ")[0]] ??= await record(url, line);
      child.send(answers);
      return (await once(child, "message"))[0];
    },
    stop: () => child.kill(),
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Three of these cover the minute in which every page is rendered again. A median would hide that work. */
const LONG_ROUND_S = 20;

/**
 * Measures each `server` beside its `yardstick`; both are an address and its lines. After a warm-up they all take
 * turns, so that a noisy host affects them alike. Returns a result for each pair.
 */
export async function compare(pairs, seconds, isLong = false) {
  const serverSeconds = isLong ? LONG_ROUND_S : seconds;
  const middle = isLong ? mean : median;
  for (const { server, yardstick } of pairs) {
    await load(...yardstick, 1);
    await load(...server, serverSeconds);
  }
  const roundsOfPairs = pairs.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, { server, yardstick }] of pairs.entries())
      roundsOfPairs[index].push({
        yardstick: await load(...yardstick, seconds),
        server: await load(...server, serverSeconds),
      });
  return roundsOfPairs.map((rounds) => ({
    rate: middle(rounds.map(({ server }) => server.rate)),
    yardstick: middle(rounds.map(({ yardstick }) => yardstick.rate)),
    share: middle(rounds.map(({ server, yardstick }) => server.rate / yardstick.rate)),
    errors: rounds.reduce((sum, { server, yardstick }) => sum + server.errors + yardstick.errors, 0),
  }));
}

/** Asks for pages from each `start` to its `stop`. On a thread of its own, so that making the load doesn't count as waiting. */
export function hireVisitor({ url, gameIds }) {
  const worker = new Worker(new URL("visitor.js", import.meta.url), {
    workerData: { url, gameId: gameIds[0] },
  });
  const start = () => worker.postMessage("start");
  const stop = () => new Promise((resolve) => worker.once("message", resolve).postMessage("stop"));
  return {
    start,
    stop,
    async during(work) {
      start();
      await work();
      return stop();
    },
    dismiss: () => worker.terminate(),
  };
}

/** A visitor for one stretch. Returns the function that ends it. */
export function startVisitor(site) {
  const { start, stop, dismiss } = hireVisitor(site);
  start();
  return () => stop().finally(dismiss);
}

/** A start sums the past days and takes the daily backup. */
export async function untilIdle(site) {
  for (let before = -Infinity; processorMs(site) - before > 25; await sleep(500)) before = processorMs(site);
}
