import { Migrator, type Migration } from "kysely";
import { connection } from "./connection";
import * as initial from "./migrations/001-initial";
import * as history from "./migrations/002-history";
import * as colleagues from "./migrations/003-colleagues";
import * as importSteps from "./migrations/004-import-steps";
import * as campaigns from "./migrations/005-campaigns";
import * as library from "./migrations/006-library";
import * as audience from "./migrations/007-audience";
import * as relations from "./migrations/008-relations";
import * as pages from "./migrations/009-pages";
import * as oldPictures from "./migrations/010-old-pictures";
import * as deals from "./migrations/011-deals";
import * as attention from "./migrations/012-attention";
import * as secondStep from "./migrations/013-second-step";

// Imported one by one so that the bundle has them. A released migration never changes.
export const MIGRATIONS: Record<string, Migration> = {
  "001-initial": initial,
  "002-history": history,
  "003-colleagues": colleagues,
  "004-import-steps": importSteps,
  "005-campaigns": campaigns,
  "006-library": library,
  "007-audience": audience,
  "008-relations": relations,
  "009-pages": pages,
  "010-old-pictures": oldPictures,
  "011-deals": deals,
  "012-attention": attention,
  "013-second-step": secondStep,
};

/** Applies all pending migrations in one transaction, or none of them. */
export async function migrate(migrations = MIGRATIONS) {
  const migrator = new Migrator({ db: connection, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
