import { setTimeout as sleep } from "node:timers/promises";
import { storeNote } from "~/features/notes/notes.server";
import { explain, forgetStorageFault } from "~/lib/runtime/faults.server";

/** Anyone may ask, and this holds them all to a few writes a second. */
const PAUSE_MS = 100;

let probe: Promise<boolean> | undefined;

/** Stores something as a count would be stored. Those who ask meanwhile share the answer. */
export function canStoreCounts() {
  return (probe ??= sleep(PAUSE_MS)
    .then(() => storeNote("probedAt", Date.now()))
    .then(forgetStorageFault)
    .then(
      () => true,
      (error: unknown) => {
        explain(error);
        return false;
      },
    )
    .finally(() => (probe = undefined)));
}
