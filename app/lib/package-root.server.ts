import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

const findRoot = (folder: string): string =>
  existsSync(join(folder, "package.json")) ? folder : findRoot(dirname(folder));

/** Where Makara's own files are, whether it runs from source, a build or an installed package. */
export const PACKAGE_ROOT = findRoot(import.meta.dirname);
