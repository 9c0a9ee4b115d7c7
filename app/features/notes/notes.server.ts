// Single values that are kept by name, as JSON.
import { db } from "~db/connection";
import { write, type Writer } from "~db/write";

export async function readNote<Value>(name: string, reader = db): Promise<Value | undefined> {
  const row = await reader
    .selectFrom("site_settings")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirst();
  return row && JSON.parse(row.value);
}

/** Inside a change. Without a value it removes the note. */
export async function putNote(writer: Writer, name: string, value?: unknown) {
  if (value === undefined) await writer.deleteFrom("site_settings").where("name", "=", name).execute();
  else
    await writer
      .replaceInto("site_settings")
      .values({ name, value: JSON.stringify(value) })
      .execute();
}

/** For what the server notes for itself, which is nobody's change. */
export const storeNote = (name: string, value?: unknown) => write((writer) => putNote(writer, name, value));
