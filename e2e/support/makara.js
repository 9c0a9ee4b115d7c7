// Runs the built command as an operator would, in a folder of its own.
import Sqlite from "better-sqlite3";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyPrepared } from "./prepared.js";

export const BIN = join(import.meta.dirname, "../../bin/makara.js");
export const ADMIN = { username: "admin", password: "doğru-at-pil-zımba" };

export const newFolder = () => mkdtempSync(join(tmpdir(), "makara-"));

const preload = (name) => ["--import", new URL(name, import.meta.url).href];

/**
 * For the two test runners, and not for a benchmark. Their processes end too soon to gain from optimised code or a small
 * heap, which cost them a tenth of their time.
 */
const testFlags = () =>
  process.env.PREPARED_SITES
    ? [
        "--single-threaded-gc",
        "--min-semi-space-size=16",
        ...["../../scripts/optimise-late.js", "quick-passwords.js"].flatMap(preload),
        ...(process.versions.node.startsWith("20.")
          ? ["--expose-internals", ...preload("compile-once.js")]
          : []),
      ]
    : [];

/** `command` starts Makara another way: installed, say, or under a limit. */
function launch(
  args,
  { folder, env = {}, nodeFlags = [], command = [process.execPath, ...testFlags(), ...nodeFlags, BIN] },
) {
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd: folder,
    // Nothing of the developer's own settings, least of all an AI key. The stand-ins are on loopback.
    env: {
      PATH: process.env.PATH,
      PREPARED_SITES: process.env.PREPARED_SITES,
      PORT: "0",
      ADMIN_PASSWORD: ADMIN.password,
      ALLOW_PRIVATE_ADDRESSES: "1",
      ...env,
    },
    // The channel is for setting the clock.
    stdio: ["ignore", "pipe", "pipe", ...(command.some((part) => part.endsWith("clock.js")) ? ["ipc"] : [])],
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  return { child, output, ended: once(child, "close").then(([code]) => code) };
}

/** Runs a command to its end. */
export async function runMakara(args, options) {
  const { output, ended } = launch(args, options);
  return { code: await ended, ...output };
}

/** Starts the server. `now` sets its clock; with a `folder`, that folder outlives it. */
export async function startMakara({ env = {}, folder: givenFolder, now, command } = {}) {
  const folder = givenFolder ?? newFolder();
  if (!givenFolder) copyPrepared(folder, env, now ?? env.FAKE_NOW);
  const { child, output, ended } = launch(["serve"], {
    folder,
    nodeFlags: preload("clock.js"),
    command,
    env: { ...(now && { FAKE_NOW: now }), ...env },
  });
  const url = await new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const address = /listening on (\S+)\n/.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`The server ended: ${output.stderr}`)));
  });

  /** A call without a token. An object as `body` is sent as JSON. */
  async function call(method, path, body, headers = {}) {
    const isRaw = body === undefined || typeof body === "string" || body instanceof FormData;
    const response = await fetch(url + path, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: { ...(!(body instanceof FormData) && { "Content-Type": "application/json" }), ...headers },
      redirect: "manual",
    });
    const text = await response.text();
    const isJson = text && response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  let token;
  const getToken = () => (token ??= call("POST", "/api/auth/login", ADMIN).then(({ body }) => body.token));
  const admin = async (method, path, body) =>
    call(method, path, body, { Authorization: `Bearer ${await getToken()}` });

  async function create(path, fields) {
    const { status, body } = await admin("POST", path, fields);
    if (status !== 201) throw new Error(body.error);
    return body.data;
  }

  return {
    url,
    folder,
    child,
    output,
    ended,
    call,
    admin,
    getToken,
    addGame: (fields) =>
      create("/api/games", { coverUrl: "/images/none.webp", iframeUrl: `${url}/healthz`, ...fields }),
    addAd: (fields) =>
      create("/api/ads", {
        name: "Kahve",
        href: `${url}/healthz`,
        imageUrl: "/images/none.webp",
        adType: "horizontal",
        ...fields,
      }),

    /** The Cookie header of a new session in the panel. */
    async signIn(login = ADMIN) {
      const response = await fetch(`${url}/admin/login`, {
        method: "POST",
        body: new URLSearchParams(login),
        redirect: "manual",
      });
      return response.headers.get("Set-Cookie").split(";")[0];
    },

    /** Runs one statement on the server's database, from this process. */
    sql(text, ...values) {
      const database = new Sqlite(join(folder, "db/makara.sqlite"));
      try {
        const statement = database.prepare(text);
        return statement.reader ? statement.all(...values) : statement.run(...values);
      } finally {
        database.close();
      }
    },

    async setClock(instant) {
      child.send({ now: instant });
      await once(child, "message");
    },

    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const code = await ended;
      if (!givenFolder) rmSync(folder, { recursive: true, force: true });
      return code;
    },
  };
}
