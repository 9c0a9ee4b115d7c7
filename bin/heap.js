// Every setting of the server's heap. docs/developing/performance.md has the measurements behind them.
import { setFlagsFromString } from "node:v8";

/** The heap's limit, and the room for short-lived objects. In less room, a request takes up to twice as long. */
const SIZES = ["--max-old-space-size=384", "--min-semi-space-size=8"];

// A flag that Node was started with wins, so whoever runs the server can raise the limit.
const given = `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`.replaceAll("_", "-");
const missing = SIZES.filter((flag) => !given.includes(flag.split("=")[0]));

// V8 reads sizes only as it starts, so Node starts again in this same process. That takes Node 22.15, and would
// close the channel of a process manager. Without the sizes Makara is slower, but takes no more memory.
if (missing.length > 0 && process.execve && !process.channel && process.platform !== "win32") {
  const args = [...missing, ...process.execArgv, ...process.argv.slice(1)];
  process.execve(process.execPath, [process.execPath, ...args], process.env);
}

// These hold a flood under 200 MB, which the flags that Node documents don't. V8 ignores the first one at its start.
setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=20");
// Node 24 collects no young garbage during a full collection. No later one has the flag.
if (process.versions.node.startsWith("24.")) setFlagsFromString("--no-separate-gc-phases");
