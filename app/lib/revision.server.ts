import { write, type Writer } from "~db/write";

/**
 * Whatever is kept in memory remembers the revision that it was made at, and is good until that moves.
 * Counts don't move it.
 */
export const revision = {
  /** Moves at every change. */
  any: 0,
  /** Stays while a job adds games, since that leaves the pages of the other games as they are. */
  existing: 0,
};

export function noteChange() {
  revision.any++;
  revision.existing++;
}

export function noteAddition() {
  revision.any++;
}

/** A write that visitors must see on their next request. */
export async function edit<T>(work: (writer: Writer) => Promise<T>) {
  const result = await write(work);
  noteChange();
  return result;
}

/** Keeps what `load` gives until the next change. */
export function remembered<T>(load: () => Promise<T>) {
  let kept: { at: number; value: Promise<T> } | undefined;
  return () => {
    if (kept?.at !== revision.any) {
      kept = { at: revision.any, value: load() };
      kept.value.catch(() => (kept = undefined));
    }
    return kept.value;
  };
}
