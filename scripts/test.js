import { ensureBuilt, installWhileWorking, run, runAside } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

const installed = installWhileWorking();
ensureChromium();
ensureProgram("nginx", "nginx-light");
ensureProgram("openssl");
ensureProgram("oathtool");

const linted = runAside("npm", ["run", "lint"]);
run("npx", ["prettier", "--check", "."]);
run("npm", ["run", "typecheck"]);
await installed;
ensureBuilt();
await linted;
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
