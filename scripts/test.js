import { ensureBuilt, ensureInstalled, run } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

ensureInstalled();
ensureChromium();
ensureProgram("nginx", "nginx-light");
ensureProgram("openssl");
ensureBuilt();

run("npx", ["prettier", "--check", "."]);
run("npm", ["run", "typecheck"]);
run("npm", ["run", "lint"]);
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
