import { ensureBuilt, installWhileWorking, run } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

const installed = installWhileWorking();
ensureChromium();
ensureProgram("nginx", "nginx-light");
ensureProgram("openssl");
ensureProgram("oathtool");

run("npx", ["prettier", "--check", "."]);
run("npm", ["run", "typecheck"]);
run("npm", ["run", "lint"]);
await installed;
ensureBuilt();
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
