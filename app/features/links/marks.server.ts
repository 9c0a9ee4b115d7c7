import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, isOneOf, type Tables } from "~db/tables";
import { write } from "~db/write";
import { invalidate } from "~/lib/runtime/cache.server";
import type { Mark } from "./mark";

export const selectFaults = () => db.selectFrom("link_marks").selectAll().where("fault", "<>", "doubt");

/** Returns a function that finds the mark of any of these addresses. */
export async function findMarks(addresses: string[], { withDoubts = false } = {}) {
  const marks = withDoubts ? db.selectFrom("link_marks").selectAll() : selectFaults();
  const rows = await marks.where(isOneOf("address", addresses)).execute();
  return (role: Mark["role"], address: string): Mark | undefined =>
    rows.find((row) => row.role === role && row.address === address);
}

type Found = Pick<Mark, "role"> & { address: string } & Partial<
    Pick<Tables["link_marks"], "fault" | "place">
  >;

/** An address without a `fault` loses its mark. A doubt leaves an earlier mark standing. */
export async function storeMarks(found: Found[]) {
  if (found.length === 0) return;
  const rows = sql`(select value ->> 'role' as role, value ->> 'address' as address, value ->> 'fault' as fault,
    value ->> 'place' as place from ${eachOf(found)})`;
  await write(async (writer) => {
    await sql`delete from link_marks where (role, address) in (select role, address from ${rows} where fault is null)`.execute(
      writer,
    );
    await sql`insert into link_marks (role, address, fault, checked_at, place)
      select role, address, fault, ${Date.now()}, place from ${rows} where fault is not null
      on conflict do update set (fault, checked_at, place) = (excluded.fault, excluded.checked_at, excluded.place)
      where excluded.fault <> 'doubt'`.execute(writer);
  });
  invalidate(["marks"]);
}
