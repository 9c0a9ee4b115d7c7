import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { ensureInstalled, root, run, stampBuild } from "./checkout.js";

ensureInstalled();
run("npx", ["react-router", "build", "--logLevel", "warn"], { NODE_ENV: "production" });

const assets = join(root, "build/client/assets");
for (const name of readdirSync(assets).filter((name) => /\.(js|css)$/.test(name))) {
  const bytes = readFileSync(join(assets, name));
  writeFileSync(join(assets, `${name}.br`), brotliCompressSync(bytes));
  writeFileSync(join(assets, `${name}.gz`), gzipSync(bytes, { level: 9 }));
}
stampBuild();
console.error("Built Makara.");
