import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import type { ServerBuild } from "react-router";
import { realPathOf } from "~db/lock";
import { snapshot } from "~db/snapshot";
import { closeDatabase } from "~db/store";
import { backupsFolder, withWorkFolder } from "~/features/backups/files.server";
import { DATABASE_NAME } from "~/features/backups/manifest.server";
import { isRestoreUnfinished } from "~/features/backups/swap.server";
import { CommandError } from "~/lib/http/errors";
import { log } from "~/lib/runtime/log.server";
import { applySettings, settings } from "~/lib/runtime/settings.server";
import { createFront } from "~/server/front";
import { backupBefore, openStore, prepareFolders, requireData, requireDatabase } from "./store";
import { localUrl } from "./welcome";

const PAGES = { "home page": "/", "login page": "/admin/login" };

async function renderPages(build: ServerBuild) {
  const server = createServer(createFront(build));
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const { port } = server.address() as AddressInfo;
    for (const [name, path] of Object.entries(PAGES)) {
      const { status } = await fetch(`http://127.0.0.1:${port}${path}`, { method: "HEAD" });
      if (status !== 200) throw new CommandError(`This release can't show the ${name} (status ${status}).`);
    }
  } finally {
    server.close();
  }
}

/** Tries a start on a copy of the database, so that a server of another release can go on running. */
export async function check(build: ServerBuild) {
  // The log should say why a page failed, but not "database upgraded", since only a copy is.
  log.level = "error";
  requireDatabase();
  prepareFolders();
  // `requireData` would finish the restore, and a check must change nothing.
  if (isRestoreUnfinished()) throw new CommandError("A restore is unfinished. Start Makara to finish it.");
  const condition = await requireData();
  const migration =
    condition.is === "older"
      ? [
          `It would migrate ${realPathOf(settings.DATABASE_PATH)}`,
          `It would first write a backup to ${join(backupsFolder(), backupBefore(condition.nextMigration))}`,
        ]
      : [];

  // npm leaves out its binary without a word if the download fails, and the server loads it only for an upload.
  await import("sharp").catch(() => {
    throw new CommandError("The picture library, sharp, can't be loaded. Install this release again.");
  });

  // The copy is on the database's disk, which also shows that the backup before a migration will fit.
  await withWorkFolder(dirname(settings.DATABASE_PATH), async (folder) => {
    const copy = join(folder, DATABASE_NAME);
    snapshot(settings.DATABASE_PATH, copy);
    applySettings({ ...process.env, DATABASE_PATH: copy });
    await openStore();
    await renderPages(build).finally(closeDatabase);
  });
  // deploy/upgrade.sh takes the paths and the address from the ends of these lines.
  for (const line of migration) console.log(line);
  console.log(
    `This release works with your settings and data. It would listen on ${localUrl(settings.PORT)}`,
  );
}
