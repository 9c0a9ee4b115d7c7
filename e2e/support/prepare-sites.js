// The global setup of both test runners. prepared.js copies what it makes.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { newFolder, startMakara } from "./makara.js";

export default async function prepareSites() {
  const sites = newFolder();
  async function prepare(STARTER_GAMES) {
    const folder = join(sites, STARTER_GAMES);
    mkdirSync(folder);
    // Before any date that a test sets its clock to.
    const makara = await startMakara({ folder, env: { STARTER_GAMES }, now: "2026-01-01T09:00:00Z" });
    await makara.stop();
  }
  process.env.PREPARED_SITES = sites;
  await Promise.all(["0", "1"].map(prepare));
  return () => rmSync(sites, { recursive: true });
}
