import { ensureBuilt, INSTALL, isInstalled, run, runAside, stampInstall } from "./checkout.js";
import { ensureChromium, ensureProgram } from "./system-tools.js";

const optimiseLate = new URL("optimise-late.js", import.meta.url);
// The tools collect garbage less often with more room, which saves a tenth of their time.
process.env.NODE_OPTIONS ??= `--max-semi-space-size=64 --import=${optimiseLate}`;

// Other work runs during each slow step of the install, to keep a second core busy.
const isNew = !isInstalled();
const unpacked = isNew && runAside("npm", [...INSTALL, "--ignore-scripts"]);
ensureProgram("nginx", "nginx-light");
ensureProgram("openssl");
ensureProgram("oathtool");
await ensureChromium(unpacked);
await unpacked;

const compiled = isNew && runAside("npm", ["rebuild", "better-sqlite3"]).then(stampInstall);
run("npm", ["run", "typecheck"]);
// At a low priority, the linter uses the moments in which everything else is waiting.
const linted = runAside("nice", ["npm", "run", "lint"]);
run("npx", ["prettier", "--check", "."]);
await compiled;
ensureBuilt();
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
await linted;
