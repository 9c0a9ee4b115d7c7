// Another process's commit doesn't say what it changed, so everything in memory is then read again.
import { foreignWriteMark } from "~db/connection";
import { invalidateAll } from "./cache.server";

/** While another process keeps writing, as an import does, reloading everything each time would be wasted. */
const MAX_WATCHES_WAITED = 20;

let mark: unknown;
let waited = 0;
let ownWriters = 0;

export function markForeignWritesSeen() {
  mark = foreignWriteMark();
  waited = 0;
}

/** To be called at a steady pace. Returns whether it has invalidated everything. */
export function noticeForeignWrites() {
  if (ownWriters > 0) return false;
  const previous = mark;
  mark = foreignWriteMark();
  if (mark !== previous && waited < MAX_WATCHES_WAITED) waited++;
  else if (waited > 0) {
    waited = 0;
    invalidateAll();
    return true;
  }
  return false;
}

/**
 * While a child process of ours writes, nothing is invalidated until it ends, so a large library is reloaded only once.
 * If it fails, `noticeForeignWrites` notices what it wrote.
 */
export async function whileChildWrites<T>(work: () => Promise<T>) {
  ownWriters++;
  try {
    const result = await work();
    markForeignWritesSeen();
    invalidateAll();
    return result;
  } finally {
    ownWriters--;
  }
}
