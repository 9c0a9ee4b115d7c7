// A first start migrates and adds the starter games. A test run does that once, and copies the result.
import { cpSync, writeFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

/** What a first start does differently when it is set. */
const SHAPES_FIRST_START = /^(ADMIN_|DATABASE_PATH|UPLOADS_DIR|GAME_HOST|COVER_HOST)/;

/** Copies nothing if this server has to make its own first start. */
export function copyPrepared(folder, env, now) {
  const { PREPARED_SITES } = process.env;
  if (!PREPARED_SITES || Object.keys(env).some((name) => SHAPES_FIRST_START.test(name))) return;
  const site = join(PREPARED_SITES, env.STARTER_GAMES ?? "1");
  cpSync(join(site, "db"), join(folder, "db"), { recursive: true });
  // A new site takes no backup on its first start. This one finds that it has today's.
  const day = new Date(now ?? Date.now()).toLocaleDateString("sv", { timeZone: "Europe/Istanbul" });
  mkdirSync(join(folder, "db/backups"), { recursive: true });
  writeFileSync(join(folder, `db/backups/daily-${day}.tar.gz`), "");
}
