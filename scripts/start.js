// First, because it may start this script again.
import "../bin/heap.js";
import { ensureBuilt, ensureInstalled, isBuilt, stopWithNpm } from "./checkout.js";

stopWithNpm();
ensureInstalled({ withBuildTools: !isBuilt() });
ensureBuilt();

// In this same process, so that signals reach the server.
process.argv.splice(2, 0, "serve");
await import("../bin/makara.js");
