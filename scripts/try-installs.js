// Tries each way of getting Makara running, in temporary folders. All but the package use the last commit.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ensureBuilt, ensureInstalled, root } from "./checkout.js";

ensureInstalled();
ensureBuilt();
const { inSandbox, tryGitUrl, tryPackage } = await import("../e2e/support/installs.js");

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
  inSandbox(async ({ folder, npm, env }) => {
    const clone = join(folder, "clone");
    execFileSync("git", ["clone", "--quiet", root, clone]);
    assert.match(await serveOnce("start", clone, env), /Installing[^]*Building[^]*Password: /);
    assert.doesNotMatch(await serveOnce("start", clone, env), /Installing|Building|Password/);
    await serveOnce("dev", clone, env);
    await npm(["ci", "--omit=dev"], clone);
    assert.doesNotMatch(await serveOnce("start", clone, env), /Installing|Building/);
    assert.equal(String(execFileSync("git", ["status", "--porcelain"], { cwd: clone })), "");
  });

const WAYS = { package: tryPackage, git: tryGitUrl, clone: tryClone };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) {
  await WAYS[name]();
  console.log(`${name}: works`);
}
