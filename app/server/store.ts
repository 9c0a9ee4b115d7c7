import { mkdirSync } from "node:fs";
import { openDatabase } from "~db/connection";
import { migrate } from "~db/migrate";
import { addStarterGames } from "~/features/catalogue/starters.server";
import { settings } from "~/lib/settings.server";

/** Opens the operator's data, creating or upgrading it first where needed. */
export async function openStore() {
  mkdirSync(settings.UPLOADS_DIR, { recursive: true });
  openDatabase(settings.DATABASE_PATH);
  await migrate();
  await addStarterGames();
}
