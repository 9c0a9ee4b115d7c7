// Tries each way of getting Makara running, under each npm, in temporary folders.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { ensureBuilt, ensureInstalled, root } from "../../scripts/checkout.js";

ensureInstalled();
ensureBuilt();
const { inSandbox, tryGitUrl, tryMendingAddon, tryPackage } = await import("../support/installs.js");
const { tryUpgrade } = await import("../support/upgrades.js");

/** Runs an npm script until it has served the home page, and returns what it printed. */
async function serveOnce(script, cwd, env) {
  const child = spawn("npm", ["run", script], { cwd, env: { ...env, PORT: "0" } });
  const ended = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        const address = /listening on (\S+)\n/.exec((output += text))?.[1];
        if (address) resolve(address);
      });
    }
    ended.then(() => reject(new Error(output)));
  });
  try {
    assert.match(await (await fetch(url)).text(), /Gates of Olympus/);
  } finally {
    // Only npm gets the signal, as from a process manager. The output closes once the server has ended too.
    child.kill();
    await ended;
  }
  return output;
}

const tryClone = () =>
  inSandbox(async ({ folder, sh, env }) => {
    const clone = join(folder, "clone");
    execFileSync("git", ["clone", "--quiet", root, clone]);
    assert.match(await serveOnce("start", clone, env), /Installing[^]*Building[^]*Password: /);
    assert.doesNotMatch(await serveOnce("start", clone, env), /Installing|Building|Password/);
    await serveOnce("dev", clone, env);
    await sh("npm ci --omit=dev", clone);
    assert.doesNotMatch(await serveOnce("start", clone, env), /Installing|Building/);
    assert.equal(String(execFileSync("git", ["status", "--porcelain"], { cwd: clone })), "");
  });

/** Runs `work` with the latest npm of that major version first on the PATH, if this Node can run it. */
const withNpm = (major, work) =>
  inSandbox(async ({ folder, sh }) => {
    try {
      await sh(`npm install --prefix . --engine-strict npm@${major}`);
    } catch (error) {
      const needed = /EBADENGINE[^]*Required: \{"node":"(.*?)"/.exec(error.stderr)?.[1];
      if (!needed) throw error;
      return console.log(`npm ${major}: NOT TRIED. It needs Node ${needed}, and this is ${process.version}.`);
    }
    const { PATH } = process.env;
    process.env.PATH = join(folder, "node_modules/.bin") + delimiter + PATH;
    await work(String(execFileSync("npm", ["--version"])).trim());
    process.env.PATH = PATH;
  });

const WAYS = {
  package: tryPackage,
  addon: tryMendingAddon,
  upgrade: tryUpgrade,
  git: tryGitUrl,
  clone: tryClone,
};
const asked = process.argv.slice(2);
const majors = asked.filter((word) => /^\d+$/.test(word));
const names = asked.filter((word) => !majors.includes(word));

for (const major of majors.length > 0 ? majors : [11, 12]) {
  await withNpm(major, async (version) => {
    for (const name of names.length > 0 ? names : Object.keys(WAYS)) {
      await WAYS[name]();
      console.log(`npm ${version} on Node ${process.version}, ${name}: works`);
    }
  });
}
