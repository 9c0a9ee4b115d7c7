import { pino } from "pino";

// A log that can't be written (a full disk, a closed pipe) must not take the site down.
process.stderr.on("error", () => {});

/** One JSON line for each error or admin's change. Never give it a password, token, key or visitor's address. */
export const log = pino(
  {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    level: process.env.VITEST ? "silent" : "info",
    // An error's other properties may hold a request with its headers.
    serializers: { err: (error: unknown) => (error instanceof Error ? error.stack : String(error)) },
  },
  process.stderr,
);
