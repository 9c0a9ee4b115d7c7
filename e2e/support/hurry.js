// Loaded into the server under test, whose long waits then pass many times faster.
import http from "node:http";
import { syncBuiltinESMExports } from "node:module";

const ALL = ["chores", "services", "clients"];

/** Settings for `startMakara`. */
export const hurried = (times, waits = ALL) => ({
  HURRY: JSON.stringify({ times, waits }),
  NODE_OPTIONS: `--import ${import.meta.url}`,
});

const { times, waits = [] } = JSON.parse(process.env.HURRY ?? "{}");
const shorter = (ms) => Math.ceil(ms / times);

if (waits.includes("chores")) {
  const { setInterval } = globalThis;
  globalThis.setInterval = (work, ms) => setInterval(work, ms >= 60_000 ? shorter(ms) : ms);
}

if (waits.includes("services")) {
  const { timeout } = AbortSignal;
  AbortSignal.timeout = (ms) => timeout(shorter(ms));
}

if (waits.includes("clients")) {
  const { createServer } = http;
  http.createServer = (limits, listener) => {
    const timeLimits = Object.entries(limits).filter(([name]) => /(Timeout|Interval)$/.test(name));
    return createServer(
      { ...limits, ...Object.fromEntries(timeLimits.map(([name, ms]) => [name, shorter(ms)])) },
      listener,
    );
  };
  syncBuiltinESMExports();
}
