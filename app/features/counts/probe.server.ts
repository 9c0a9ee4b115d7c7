import { write } from "~db/write";
import { isWithinLast } from "~/lib/days";
import { explain } from "~/lib/faults.server";

const PROBE_EVERY_MS = 5000;

let probe: { at: number; isStored: Promise<boolean> } | undefined;

/** Stores something as a count would be stored. Anyone may ask, so an answer holds for a few seconds. */
export function canStoreCounts() {
  if (!probe || !isWithinLast(PROBE_EVERY_MS, probe.at)) {
    const at = Date.now();
    const stored = write((writer) =>
      writer
        .replaceInto("site_settings")
        .values({ name: "probedAt", value: String(at) })
        .execute(),
    );
    probe = {
      at,
      isStored: stored.then(
        () => true,
        (error: unknown) => {
          explain(error);
          return false;
        },
      ),
    };
  }
  return probe.isStored;
}
