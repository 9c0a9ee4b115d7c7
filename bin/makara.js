#!/usr/bin/env node
// React picks its production build when it is first imported, so this comes before any import.
process.env.NODE_ENV = "production";

const { runCommand } = await import("../build/server/index.js");
await runCommand(process.argv.slice(2));
