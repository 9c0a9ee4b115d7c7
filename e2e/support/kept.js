// For code that is loaded into Makara under test: what one process has worked out, the rest of the run reads.
import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The bytes that `make` gives. `inputs` is a list of all that they depend on. */
export function kept(inputs, make) {
  const file = join(process.env.PREPARED_SITES, hash("sha1", JSON.stringify(inputs)));
  if (!existsSync(file)) {
    // Another process must never find half a file.
    writeFileSync(`${file}.${process.pid}`, make());
    renameSync(`${file}.${process.pid}`, file);
  }
  return readFileSync(file);
}
