import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { kept } from "~db/store";
import { serverState } from "~/features/state/state.server";
import { reportError, clearStorageFault } from "~/lib/runtime/faults.server";

/** Anyone can cause a probe, so this limits them to a few writes a second. */
const PAUSE_MS = 100;

/** A count touches several of the database's pages. A full disk may still have room for just one. */
const PROBE_BYTES = 32_000;

const filler = serverState("probe", z.string());

const underWay = kept((): { probe?: Promise<boolean> } => ({}));

/** Stores something as a count would be stored. Calls that overlap share one probe. */
export function canStoreCounts() {
  return (underWay().probe ??= sleep(PAUSE_MS)
    .then(() => filler.set("".padEnd(PROBE_BYTES, String(Date.now()))))
    .then(clearStorageFault)
    .then(
      () => true,
      (error: unknown) => {
        reportError(error);
        return false;
      },
    )
    .finally(() => delete underWay().probe));
}
