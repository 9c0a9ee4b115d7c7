// npm runs this after an install and before packing. Building here is what makes an install from Git work.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureBuilt, hasBuildTools, root, stampInstall } from "./checkout.js";

const isAfterInstall = ["ci", "install"].includes(process.env.npm_command);
if (isAfterInstall && existsSync(join(root, "node_modules"))) stampInstall();
// `npm ci --omit=dev` has nothing to build with, and must still succeed.
if (hasBuildTools()) ensureBuilt();
