import { sql } from "kysely";
import { db } from "~db/connection";
import { eachOf } from "~db/tables";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { Mark } from "./mark";

/** Gives a look-up of the marks that these addresses have. */
export async function findMarks(addresses: string[]) {
  const rows = await db.selectFrom("link_marks").selectAll().where("address", "in", addresses).execute();
  return (role: Mark["role"], address: string): Mark | undefined =>
    rows.find((row) => row.role === role && row.address === address);
}

/** An address without a `fault` loses its mark. */
export const storeMarks = (
  actor: Actor,
  found: { role: Mark["role"]; address: string; fault?: Mark["fault"] }[],
) =>
  change(actor, async ({ writer }) => {
    const rows = sql`(select value ->> 'role' as role, value ->> 'address' as address, value ->> 'fault' as fault
      from ${eachOf(found)})`;
    await sql`delete from link_marks where (role, address) in (select role, address from ${rows})`.execute(
      writer,
    );
    await sql`insert into link_marks (role, address, fault, checked_at)
      select role, address, fault, ${Date.now()} from ${rows} where fault is not null`.execute(writer);
  });
