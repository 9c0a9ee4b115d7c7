// Kills a restore at some point of its work, and looks at what the next start makes of that.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, newFolder, runMakara, startMakara } from "./makara.js";

/** Enough that swapping them takes a good part of the restore's time. */
const COVERS = 200;
const LONGEST_EXTRA_LIFE_MS = 200;

/** Counts how the site came out: "old", "new", or "mixed", which must never happen. */
export async function cutRestoresShort(rounds) {
  const base = newFolder();
  const [site, folder, backup] = ["site", "copy", "backup.tar.gz"].map((name) => join(base, name));
  const coversIn = (parent) => join(parent, "uploads/images");
  mkdirSync(coversIn(site), { recursive: true });

  const makara = await startMakara({ folder: site, env: { STARTER_GAMES: "0" } });
  const game = await makara.addGame({ title: "Oyun" });
  async function markAs(description) {
    await makara.admin("PUT", `/api/games/${game._id}`, { description });
    for (let n = 0; n < COVERS; n++) writeFileSync(join(coversIn(site), `${n}.webp`), description);
  }
  await markAs("new");
  await runMakara(["backup", backup], { folder: site });
  await markAs("old");
  await makara.stop("SIGKILL");

  const outcomes = { old: 0, new: 0, mixed: 0, finishedByNextStart: 0 };
  for (let round = 1; round <= rounds; round++) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(site, folder, { recursive: true });
    const child = spawn(process.execPath, [BIN, "restore", backup], {
      cwd: folder,
      env: {},
      stdio: "ignore",
    });
    const ended = once(child, "close");
    // Half of the kills come while it replaces files, and the others while it still prepares.
    const sign = round % 2 ? ".restoring" : ".makara-work";
    const hasBegun = () => readdirSync(join(folder, "db")).some((name) => name.includes(sign));
    while (!hasBegun() && child.exitCode === null) await sleep(2);
    await sleep(randomInt(LONGEST_EXTRA_LIFE_MS));
    child.kill("SIGKILL");
    await ended;
    if (existsSync(join(folder, "db/makara.sqlite.restoring"))) outcomes.finishedByNextStart++;

    const next = await startMakara({ folder });
    const { description } = (await next.call("GET", `/api/games/${game._id}`)).body.data;
    await next.stop();
    const matching = readdirSync(coversIn(folder)).filter(
      (name) => readFileSync(join(coversIn(folder), name), "utf8") === description,
    );
    outcomes[matching.length === COVERS ? description : "mixed"]++;
  }
  rmSync(base, { recursive: true });
  return outcomes;
}
