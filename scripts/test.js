import { ensureBuilt, ensureInstalled, run } from "./checkout.js";
import { ensureChromium } from "./system-tools.js";

ensureInstalled();
ensureChromium();
ensureBuilt();

run("npx", ["prettier", "--check", "."]);
run("npm", ["run", "typecheck"]);
run("npm", ["run", "lint"]);
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
