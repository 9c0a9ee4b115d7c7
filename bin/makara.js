#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";

// Libraries read this when they are first imported, so it comes before the import below.
process.env.NODE_ENV = "production";
// Left to itself, V8 lets garbage grow to several times the live heap before it collects.
setFlagsFromString("--heap-growing-percent=25");

const { runCommand } = await import("../build/server/index.js");
await runCommand(process.argv.slice(2));
