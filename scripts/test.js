import { ensureBuilt, installWhileWorking, run, runAside } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

// The tools collect garbage less often with more room, which saves a tenth of their time.
process.env.NODE_OPTIONS ??= "--max-semi-space-size=64";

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
