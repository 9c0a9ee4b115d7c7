import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

// Source text, because a thread needs a file of its own and the server is one bundle.
const RUN_SCRIPT = `
  const { parentPort, workerData: { library, path, script } } = require("node:worker_threads");
  let database;
  try {
    database = new (require(library))(path, { fileMustExist: true });
    database.exec(script);
    parentPort.postMessage(undefined);
  } catch ({ message, code }) {
    parentPort.postMessage({ message, code });
  } finally {
    database?.close();
  }`;

/** Visitors are forgotten at the day's end, and a restore must not bring an ended session back. */
const LEFT_OUT_TABLES = ["visitor_salts", "visitor_hashes", "sessions"];

/** Copies the database as it is at one instant. Writers go on meanwhile, and so does this thread. */
export async function snapshot(path: string, copyPath: string) {
  const copy = `'${copyPath.replaceAll("'", "''")}'`;
  const script = `
    pragma cache_size = -500;
    vacuum into ${copy};
    attach ${copy} as copy;
    pragma copy.journal_mode = MEMORY;
    pragma copy.secure_delete = ON;
    ${LEFT_OUT_TABLES.map((table) => `delete from copy.${table};`).join(" ")}`;
  const library = createRequire(import.meta.url).resolve("better-sqlite3");
  const worker = new Worker(RUN_SCRIPT, { eval: true, execArgv: [], workerData: { library, path, script } });
  const [[failure]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  if (failure) throw Object.assign(new Error(), failure);
}
