import { sql } from "kysely";
import type { Tables } from "~db/tables";
import type { Writer } from "~db/write";

type Row<Key extends string, Count extends string> = Record<Key, string> & Record<Count, number>;

/** Adds up counts for one of the tables by day, so that one statement can store any number of them. */
export class Sums<Key extends string, Count extends string> {
  readonly rows = new Map<string, Row<Key, Count>>();

  constructor(
    private readonly table: keyof Tables,
    private readonly keys: Key[],
    private readonly counts: Count[],
  ) {}

  /** The keys may hold any text. */
  add(row: Row<Key, Count>) {
    const key = JSON.stringify(this.keys.map((name) => row[name]));
    const sum: Record<Count, number> | undefined = this.rows.get(key);
    if (sum) for (const name of this.counts) sum[name] += row[name];
    else this.rows.set(key, row);
  }

  /** The sums, to select from by their names. */
  get asTable() {
    const columns = [...this.keys, ...this.counts].map((name) => `value ->> '${name}' as ${name}`);
    return sql`(select ${sql.raw(columns.join())} from jsonb_each(${JSON.stringify([...this.rows.values()])}))`;
  }

  async store(writer: Writer) {
    if (this.rows.size === 0) return;
    const additions = this.counts.map((name) => `${name} = ${name} + excluded.${name}`);
    await sql`insert into ${sql.table(this.table)} (${sql.raw([...this.keys, ...this.counts].join())})
      select * from ${this.asTable} where true on conflict do update set ${sql.raw(additions.join())}`.execute(
      writer,
    );
  }
}
