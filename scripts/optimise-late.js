// Loaded into each process of a test run. Most end too soon to gain from optimised code, which costs Node 20 a tenth of their
// time. Later versions optimise cheaply, and have no such flag.
import { setFlagsFromString } from "node:v8";

if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
