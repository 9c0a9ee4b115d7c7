// Reports read sums of many days at once, and can say which source led to which page or game.
import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table span_sums (
    last_day text not null,
    first_day text not null,
    list text not null,
    sums text not null,
    primary key (last_day, first_day, list)
  ) strict`,

  sql`insert into server_state select 'lastDayWithoutPairs', json_quote(day) from site_days order by day desc limit 1`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
