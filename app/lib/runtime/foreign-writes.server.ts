// Another process's commit doesn't say what it changed, so everything in memory is then read again.
import { foreignWriteMark, kept } from "~db/store";
import { invalidateAll } from "./cache.server";

/** While another process keeps writing, as an import does, reloading everything each time would be wasted. */
const MAX_WATCHES_WAITED = 20;

const watch = kept(() => ({ mark: "", waited: 0, ownWriters: 0 }));

export function markForeignWritesSeen() {
  watch().mark = foreignWriteMark();
  watch().waited = 0;
}

/** To be called at a steady pace. Returns whether it has invalidated everything. */
export function noticeForeignWrites() {
  if (watch().ownWriters > 0) return false;
  const previous = watch().mark;
  watch().mark = foreignWriteMark();
  if (watch().mark !== previous && watch().waited < MAX_WATCHES_WAITED) watch().waited++;
  else if (watch().waited > 0) {
    watch().waited = 0;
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
  watch().ownWriters++;
  try {
    const result = await work();
    markForeignWritesSeen();
    invalidateAll();
    return result;
  } finally {
    watch().ownWriters--;
  }
}
