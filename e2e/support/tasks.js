// The short-lived processes that a server starts.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Waits for the server's next child process, and returns its id. */
export async function nextTaskOf({ child: { pid } }) {
  for (;;) {
    const task = parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
    if (task && readFileSync(`/proc/${task}/cmdline`, "utf8").includes("task.js")) return task;
    await sleep(2);
  }
}
