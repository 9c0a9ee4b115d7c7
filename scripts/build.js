import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { ensureInstalled, root, stampBuild } from "./checkout.js";

ensureInstalled();
const { status, stderr } = spawnSync("npx react-router build --logLevel warn", {
  cwd: root,
  env: { ...process.env, NODE_ENV: "production" },
  stdio: ["inherit", "inherit", "pipe"],
  shell: true,
});
// React Router 7 itself passes Vite the deprecated `envFile`, and has no setting that stops it.
process.stderr.write(String(stderr).replace(/^.*The `envFile` option is deprecated.*\n/gm, ""));
if (status !== 0) process.exit(status ?? 1);

const assets = join(root, "build/client/assets");
for (const name of readdirSync(assets).filter((name) => /\.(js|css)$/.test(name))) {
  const bytes = readFileSync(join(assets, name));
  writeFileSync(join(assets, `${name}.br`), brotliCompressSync(bytes));
  writeFileSync(join(assets, `${name}.gz`), gzipSync(bytes, { level: 9 }));
}
stampBuild();
console.error("Built Makara.");
