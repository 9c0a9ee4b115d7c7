// A short-lived process, which Makara starts for work that takes much memory or time.
import "./heap.js";

const { runTask } = await import("../build/server/index.js");
await runTask(process.argv[2]);
