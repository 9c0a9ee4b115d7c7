import { db } from "~db/connection";
import { write } from "~db/write";
import { DAY_MS } from "~/lib/days";
import { newId } from "~/lib/random.server";

/** Keeps what was typed in a form while the operator is on another screen. Returns its id. */
export async function saveDraft(value: object) {
  const row = { id: newId(), value: JSON.stringify(value), created_at: Date.now() };
  await write((writer) => writer.insertInto("drafts").values(row).execute());
  return row.id;
}

export async function findDraft<Value>(id: string | null): Promise<Value | undefined> {
  const row = id
    ? await db.selectFrom("drafts").select("value").where("id", "=", id).executeTakeFirst()
    : undefined;
  return row && JSON.parse(row.value);
}

export async function forgetOldDrafts() {
  await write((writer) =>
    writer
      .deleteFrom("drafts")
      .where("created_at", "<", Date.now() - DAY_MS)
      .execute(),
  );
}
