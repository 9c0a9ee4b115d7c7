// Loaded into the server under test, whose long waits then pass many times faster.
import http from "node:http";
import { syncBuiltinESMExports } from "node:module";

/** Settings for `startMakara`. */
export const hurried = (times) => ({ HURRY: String(times), NODE_OPTIONS: `--import ${import.meta.url}` });

const times = Number(process.env.HURRY);
if (times) {
  const { setInterval } = globalThis;
  globalThis.setInterval = (work, ms) => setInterval(work, ms >= 60_000 ? ms / times : ms);

  const { timeout } = AbortSignal;
  AbortSignal.timeout = (ms) => timeout(Math.ceil(ms / times));

  const { createServer } = http;
  http.createServer = (limits, listener) => {
    const shorter = Object.entries(limits).map(([name, ms]) => [name, Math.ceil(ms / times)]);
    return createServer(Object.fromEntries(shorter), listener);
  };
  syncBuiltinESMExports();
}
