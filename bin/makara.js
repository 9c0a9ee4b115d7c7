#!/usr/bin/env node

import "./heap.js";

// Libraries read this when they are first imported, so it comes before the import below.
process.env.NODE_ENV = "production";

const { runCommand } = await import("../build/server/index.js");
await runCommand(process.argv.slice(2));
