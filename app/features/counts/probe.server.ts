import { setTimeout as sleep } from "node:timers/promises";
import { storeNote } from "~/features/notes/notes.server";
import { reportError, clearStorageFault } from "~/lib/runtime/faults.server";

/** Anyone may ask, and this holds them all to a few writes a second. */
const PAUSE_MS = 100;

/** A count touches several of the database's pages. A full disk may still have room for just one. */
const PROBE_BYTES = 32_000;

let probe: Promise<boolean> | undefined;

/** Stores something as a count would be stored. Those who ask meanwhile share the answer. */
export function canStoreCounts() {
  return (probe ??= sleep(PAUSE_MS)
    .then(() => storeNote("probe", "".padEnd(PROBE_BYTES, String(Date.now()))))
    .then(clearStorageFault)
    .then(
      () => true,
      (error: unknown) => {
        reportError(error);
        return false;
      },
    )
    .finally(() => (probe = undefined)));
}
