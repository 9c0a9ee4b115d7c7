#!/usr/bin/env node

import { setFlagsFromString } from "node:v8";

// On a machine with memory to spare, V8 would let garbage grow to three times what Makara needs.
setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");
// Node 24 collects no young garbage during a full collection. No later one has the flag.
if (process.versions.node.startsWith("24.")) setFlagsFromString("--no-separate-gc-phases");

// Libraries read this when they are first imported, so it comes before the import below.
process.env.NODE_ENV = "production";

const { runCommand } = await import("../build/server/index.js");
await runCommand(process.argv.slice(2));
