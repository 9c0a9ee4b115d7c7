// What the server keeps for itself moves out of `site_settings`.
import { sql, type Kysely } from "kysely";

const MOVED = [
  "startersDecided",
  "bulkAddBatch",
  "aiGaveUp",
  "linkCheck",
  "reportedChecked",
  "putOff",
  "lastSent",
];
const NO_LONGER_NEEDED = ["factsAdded", "startersPlaced", "probe"];

const statements = [
  sql`create table server_state (name text primary key, value text not null) strict`,
  sql`insert into server_state select name, value from site_settings where name in (${sql.join(MOVED)})`,
  sql`delete from site_settings where name in (${sql.join([...MOVED, ...NO_LONGER_NEEDED])})`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
