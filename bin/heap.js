// The settings of the server's heap. docs/developing/performance.md has the measurements behind them.
import { setFlagsFromString } from "node:v8";

// Node documents only the first. With it and --max-semi-space-size alone, a flood takes 229 MB; with these, under 200.
const FLAGS = [
  "--max-old-space-size=384",
  // Short-lived objects get 8 MB, and no more. In less, requests take up to twice as long.
  "--min-semi-space-size=8",
  "--semi-space-growth-factor=1",
  // On a machine with memory to spare, V8 would let garbage grow to three times what is in use.
  "--heap-growing-percent=30",
  // Node 24 collects no young garbage during a full collection. No later one has the flag.
  ...(process.versions.node.startsWith("24.") ? ["--no-separate-gc-phases"] : []),
];

// A flag that Node was started with wins, so whoever runs the server can raise the limit.
const given = `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`.replaceAll("_", "-");
const missing = FLAGS.filter((flag) => !given.includes(flag.split("=")[0]));

// V8 reads the two sizes only as it starts, so Node starts again in this same process. That needs Node 22.15, and
// would close a process manager's channel. Where it can't be done, the other flags still keep memory down.
if (missing.length > 0 && process.execve && !process.channel && process.platform !== "win32")
  process.execve(
    process.execPath,
    [process.execPath, ...missing, ...process.execArgv, ...process.argv.slice(1)],
    process.env,
  );
for (const flag of missing) setFlagsFromString(flag);
