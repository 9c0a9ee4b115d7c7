// Brings a checkout up to date. Runs before anything is installed, so it imports only Node's modules.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");
const INSTALL_STAMP = join(root, "node_modules/.makara-installed");
const BUILD_STAMP = join(root, "build/.sources");
const SOURCES = [
  "app",
  "db",
  "public",
  "package-lock.json",
  "react-router.config.ts",
  "vite.config.ts",
  "scripts/build.js",
];
export const INSTALL = ["ci", "--include=dev", "--no-audit", "--no-fund"];
const NOT_SOURCE = /\.test\.ts$|\.sqlite|^db[\\/](backups|drawings|imports)|^public[\\/]images/;

/** Runs a command in the checkout, and ends this process if it fails. */
export function run(command, args, env = {}) {
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, ...env },
    shell: process.platform === "win32",
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** Like `run`, but lets other work go on meanwhile. */
export async function runAside(command, args) {
  const [status] = await once(spawn(command, args, { cwd: root, stdio: "inherit" }), "close");
  if (status !== 0) process.exit(status ?? 1);
}

function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest("hex");
}

const isFile = (path) => statSync(join(root, path)).isFile();
const below = (folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));

export function sourcesFingerprint() {
  const paths = SOURCES.flatMap((path) => (isFile(path) ? path : below(path)));
  return fingerprint(paths.filter((path) => !NOT_SOURCE.test(path) && isFile(path)).sort());
}

// The SQLite addon is compiled for one version of Node.
const installFingerprint = () => `${fingerprint(["package-lock.json"])} ${process.versions.modules}`;
const holds = (stamp, value) => existsSync(stamp) && readFileSync(stamp, "utf8") === value;

export const hasBuildTools = () => existsSync(join(root, "node_modules/@react-router/dev"));
export const stampInstall = () => writeFileSync(INSTALL_STAMP, installFingerprint());
export const stampBuild = () => writeFileSync(BUILD_STAMP, sourcesFingerprint());
export const isInstalled = ({ withBuildTools = true } = {}) =>
  holds(INSTALL_STAMP, installFingerprint()) && (hasBuildTools() || !withBuildTools);
export const isBuilt = () => holds(BUILD_STAMP, sourcesFingerprint());

export function ensureInstalled(options) {
  if (isInstalled(options)) return;
  console.log("Installing packages. The first time can take a few minutes.");
  run("npm", INSTALL);
}

/** The bundler's remarks are for `npm run build`; someone who only wants the site sees them if it fails. */
export function ensureBuilt() {
  if (isBuilt()) return;
  console.error("Building Makara.");
  const { status, stdout, stderr } = spawnSync(process.execPath, ["scripts/build.js"], { cwd: root });
  if (status === 0) return;
  console.error(`${stdout}${stderr}`);
  process.exit(status ?? 1);
}

/** npm passes SIGTERM on to its shell only, which ends and would leave the server running unseen. */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const { ppid } = process;
  setInterval(() => process.ppid !== ppid && process.kill(process.pid, "SIGTERM"), 500).unref();
}
