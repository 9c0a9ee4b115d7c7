// The global setup of both test runners. prepared.js copies what it makes.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, startMakara } from "./makara.js";

export default async function prepareSites() {
  const sites = newFolder();
  async function prepare(STARTER_GAMES) {
    const folder = join(sites, STARTER_GAMES);
    mkdirSync(folder);
    // Before any date that a test sets its clock to.
    const makara = await startMakara({ folder, env: { STARTER_GAMES }, now: "2026-01-01T09:00:00Z" });
    writeFileSync(join(folder, "hash"), makara.sql("select password_hash from admins")[0].password_hash);
    await makara.stop();
  }
  await Promise.all(["0", "1"].map(prepare));
  process.env.PREPARED_SITES = sites;
  return () => rmSync(sites, { recursive: true });
}
