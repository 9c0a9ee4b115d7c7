import { setTimeout as sleep } from "node:timers/promises";
import { write } from "~db/write";
import { explain } from "~/lib/runtime/faults.server";

/** Anyone may ask, and this holds them all to a few writes a second. */
const PAUSE_MS = 100;

let probe: Promise<boolean> | undefined;

/** Stores something as a count would be stored. Those who ask meanwhile share the answer. */
export function canStoreCounts() {
  const row = { name: "probedAt", value: String(Date.now()) };
  return (probe ??= sleep(PAUSE_MS)
    .then(() => write((writer) => writer.replaceInto("site_settings").values(row).execute()))
    .then(
      () => true,
      (error: unknown) => {
        explain(error);
        return false;
      },
    )
    .finally(() => (probe = undefined)));
}
