// Finds the programs that tests and benchmarks need, and installs Debian's when it may.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root } from "./checkout.js";

export function findProgram(...names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

let hasPackageLists = false;

function installFromDebian(packageName) {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  // Two checks may be installing at once, and apt would refuse the second.
  const apt = (...args) => spawnSync("flock", [import.meta.filename, "apt-get", "-qq", ...args], options);
  hasPackageLists ||= apt("update").status === 0;
  apt("install", "-y", "--no-install-recommends", packageName);
}

/** The exit code of a script that lacks what it needs. Its last line says what that is. */
export const CANNOT_RUN = 77;

export function cannotRun(reason) {
  console.error(reason);
  process.exit(CANNOT_RUN);
}

export function ensureProgram(name, packageName = name) {
  if (!findProgram(name)) installFromDebian(packageName);
  return (
    findProgram(name) ??
    cannotRun(`${name} is needed. On Debian or Ubuntu: sudo apt-get install ${packageName}`)
  );
}

export function ensureFile(path, packageName) {
  if (!existsSync(path)) installFromDebian(packageName);
  if (!existsSync(path)) cannotRun(`${path} is needed. On Debian: sudo apt-get install ${packageName}`);
}

/** For a program that Debian lacks. It is kept with the checkout's other tools, in node_modules. */
export function ensureFromCondaForge(name, packageName) {
  const prefix = join(root, "node_modules/.cache/conda-forge", packageName);
  const installed = join(prefix, "bin", name);
  const find = () => findProgram(name) ?? [installed].find(existsSync);
  const micromamba = findProgram("micromamba");
  if (!find() && micromamba)
    spawnSync(
      micromamba,
      ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", packageName],
      {
        stdio: "inherit",
      },
    );
  return (
    find() ??
    cannotRun(`${name} is needed on the PATH, or a micromamba that can install conda-forge's ${packageName}.`)
  );
}

const SHELL = "chromium-headless-shell";

/** The build without a window runs the tests in two thirds of the time. Undefined leaves the choice to Playwright. */
export const findChromium = () =>
  process.env.CHROMIUM_PATH || findProgram(SHELL, "chromium", "chromium-browser", "google-chrome");

/** If no Chromium is found, Playwright downloads one. `unpacked` resolves when Playwright itself has been installed. */
export async function ensureChromium(unpacked) {
  if (!process.env.CHROMIUM_PATH && !findProgram(SHELL)) installFromDebian(SHELL);
  if (findChromium()) return;
  await unpacked;
  if (spawnSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" }).status === 0) return;
  cannotRun(
    "No browser was found, and none could be downloaded. Run `sudo apt-get install chromium-headless-shell`, " +
      "or set CHROMIUM_PATH to a Chrome or Chromium that you have.",
  );
}
