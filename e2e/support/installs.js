// Installs Makara outside the checkout, as an operator would, and tries what was installed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { create } from "tar";
import { root } from "../../scripts/checkout.js";
import { newFolder, runMakara, startMakara } from "./makara.js";
import { uploadPicture } from "./workload.js";

/** Offers the checkout's compiled SQLite addon to its installer, which spares each install minutes of compiling. */
function offerCompiledAddon(folder) {
  const cwd = join(root, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const file = join(folder, `better-sqlite3-v${version}-${target}.tar.gz`);
  create({ cwd, file, gzip: true, sync: true }, ["build/Release/better_sqlite3.node"]);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

/** Gives `work` an empty folder, and an npm that knows nothing of the script that started us. */
export async function inSandbox(work) {
  const folder = newFolder();
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV$|VITEST)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ...offerCompiledAddon(folder),
    npm_config_prefer_offline: "true",
  };
  const npm = async (args, cwd = folder) => (await promisify(execFile)("npm", args, { cwd, env })).stdout;
  try {
    return await work({ folder, npm, env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function tryInstalled(sandbox, bin, packageFolder) {
  const folder = join(sandbox, "site");
  mkdirSync(folder);
  const installedFiles = () => readdirSync(packageFolder, { recursive: true });
  const before = installedFiles();

  const makara = await startMakara({ folder, command: [bin] });
  try {
    const home = await makara.call("GET", "/");
    assert.match(home.text, /Gates of Olympus/);
    const script = /\/assets\/[\w-]+\.js/.exec(home.text)[0];
    const { imageUrl } = (await uploadPicture(makara)).body;
    for (const path of [script, imageUrl, "/admin/login"])
      assert.equal((await makara.call("GET", path)).status, 200, path);
    assert.equal((await runMakara(["backup", "a.tar.gz"], { folder, command: [bin] })).stderr, "");
  } finally {
    assert.equal(await makara.stop(), 0);
  }
  assert.deepEqual(readdirSync(folder), ["a.tar.gz", "db", "uploads"]);
  assert.deepEqual(installedFiles(), before);
  assert.ok(before.includes("deploy/makara.service"));
}

/** Packs the present build. */
export const tryPackage = () =>
  inSandbox(async ({ folder, npm }) => {
    await npm(["pack", "--ignore-scripts", "--pack-destination", folder], root);
    const file = readdirSync(folder).find((name) => name.endsWith(".tgz"));
    await npm(["install", "--global", "--prefix", folder, `./${file}`]);
    await tryInstalled(folder, join(folder, "bin/makara"), join(folder, "lib/node_modules/makara"));
  });

/** Installs the last commit. */
export const tryGitUrl = () =>
  inSandbox(async ({ folder, npm }) => {
    await npm(["install", "--prefix", folder, `git+file://${root}`]);
    await tryInstalled(folder, join(folder, "node_modules/.bin/makara"), join(folder, "node_modules/makara"));
  });
