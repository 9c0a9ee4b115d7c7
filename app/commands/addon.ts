import Sqlite from "better-sqlite3";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { CommandError } from "~/lib/http/errors";

/** npm 12 skips the addon's build unless it is allowed, and a build fits one major version of Node. */
export function requireSqliteAddon() {
  try {
    new Sqlite(":memory:").close();
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === "ERR_DLOPEN_FAILED"
        ? `was built for another Node or system than this one (Node ${process.versions.node})`
        : "is missing, because the install did not build it";
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    // Unlike `npm rebuild`, this is the same for every npm and every kind of install.
    throw new CommandError(`SQLite's addon ${cause}. Build it with: npm run install --prefix "${folder}"`);
  }
}
