// Installs Makara outside the checkout, as an operator would, and tries what was installed.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { create } from "tar";
import { root } from "../../scripts/checkout.js";
import { newFolder, runMakara, startMakara } from "./makara.js";
import { uploadPicture } from "./workload.js";

const ADDON = "build/Release/better_sqlite3.node";

/** Offers the checkout's compiled SQLite addon to its installer, which spares each install minutes of compiling. */
export function offerCompiledAddon(folder) {
  const cwd = join(root, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const file = join(folder, `better-sqlite3-v${version}-${target}.tar.gz`);
  create({ cwd, file, gzip: true, sync: true }, [ADDON]);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

/** The line of docs/hosting/deploy.md that starts so: what is tried is what an operator is told to type. */
export function documented(start) {
  const lines = readFileSync(join(root, "docs/hosting/deploy.md"), "utf8").split("\n");
  return (
    lines.find((line) => line.startsWith(start)) ?? assert.fail(`docs/hosting/deploy.md lacks "${start}".`)
  );
}

/**
 * Gives `work` an empty folder, and a shell whose npm knows nothing of the script that started us and
 * installs globally into that folder.
 */
export async function inSandbox(work) {
  const folder = newFolder();
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV$|VITEST)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ...offerCompiledAddon(folder),
    npm_config_prefer_offline: "true",
    npm_config_prefix: folder,
  };
  const sh = async (line, cwd = folder) => (await promisify(exec)(line, { cwd, env })).stdout;
  try {
    return await work({ folder, sh, env });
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
  assert.ok(before.includes("CHANGELOG.md"));
}

/** Packs the present build, installs it globally, and returns where it is. */
export async function installPackage({ folder, sh }, moreFlags = "") {
  await sh(`npm pack --ignore-scripts --pack-destination "${folder}"`, root);
  await sh(`${documented("npm install --global")} ${moreFlags}`);
  return { bin: join(folder, "bin/makara"), installed: join(folder, "lib/node_modules/makara") };
}

export const tryPackage = () =>
  inSandbox(async (sandbox) => {
    const { bin, installed } = await installPackage(sandbox);
    await tryInstalled(sandbox.folder, bin, installed);
  });

export const tryMendingAddon = () =>
  inSandbox(async (sandbox) => {
    const { folder, sh } = sandbox;
    const { bin, installed } = await installPackage(sandbox, "--ignore-scripts");
    async function mend(cause) {
      const { code, stderr } = await runMakara(["serve"], { folder, command: [bin] });
      assert.equal(code, 1);
      assert.match(stderr, new RegExp(`^makara: SQLite's addon ${cause}.*\n$`));
      await sh(stderr.split("Build it with: ")[1]);
    }
    await mend("is missing");
    // Node refuses this with the same code as an addon for another version.
    writeFileSync(join(installed, "node_modules/better-sqlite3", ADDON), "no library");
    await mend("was built for another Node");
    await tryInstalled(folder, bin, installed);
  });

/** Installs the last commit. */
export const tryGitUrl = () =>
  inSandbox(async ({ folder, sh }) => {
    await sh(documented(`echo '{ "allowScripts"`));
    await sh(documented("npm install --allow-git").replace("/path/to/makara", root));
    assert.match(await sh("npx makara --help"), /Usage: makara/);
    await tryInstalled(folder, join(folder, "node_modules/.bin/makara"), join(folder, "node_modules/makara"));
  });
