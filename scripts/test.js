import { ensureBuilt, installWhileWorking, run } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

const installed = installWhileWorking();
ensureChromium();
ensureProgram("nginx", "nginx-light");
ensureProgram("openssl");
ensureBuilt();

run("npx", ["prettier", "--check", "."]);
run("npm", ["run", "typecheck"]);
run("npm", ["run", "lint"]);
await installed;
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
