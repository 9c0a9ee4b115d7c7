// What the server keeps for itself between restarts, such as how far a job has come. It is nobody's change, so
// history doesn't record it.
import type * as z from "zod";
import { db } from "~db/store";
import { write, type Writer } from "~db/write";
import { parseStored } from "~/lib/runtime/stored.server";

/** Declares one value. Its `name` is stored, so it never changes. */
export function serverState<Value>(name: string, schema: z.ZodType<Value>) {
  async function get(reader = db) {
    const row = await reader
      .selectFrom("server_state")
      .select("value")
      .where("name", "=", name)
      .executeTakeFirst();
    return row && parseStored(name, schema, row.value);
  }

  /** With a `writer`, the value is stored as part of that transaction. */
  async function set(value: Value, writer?: Writer): Promise<void> {
    if (!writer) return write((own) => set(value, own));
    await writer
      .replaceInto("server_state")
      .values({ name, value: JSON.stringify(value) })
      .execute();
  }

  /** Reads and stores in one transaction, so that two changes at once are both kept. */
  const update = (change: (stored: Value | undefined) => Value) =>
    write(async (writer) => set(change(await get(writer)), writer));

  async function clear() {
    await write((writer) => writer.deleteFrom("server_state").where("name", "=", name).execute());
  }

  return { get, set, update, clear };
}
