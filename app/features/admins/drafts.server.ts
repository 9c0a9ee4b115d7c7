import { db } from "~db/connection";
import { write } from "~db/write";
import { DAY_MS } from "~/lib/input/days";

/** What was typed in a form while the operator is on another screen. */
interface Draft {
  /** The game that is being edited, for the picker to return to. */
  id?: string;
  /** The form's fields, by name. */
  values?: Record<string, string | boolean>;
  /** The form has been saved, so Back must not bring it up again. */
  isDone?: boolean;
}

/** A form has one draft, under its own id. */
export async function saveDraft(formId: string, draft: Draft) {
  const row = { id: formId, value: JSON.stringify(draft), created_at: Date.now() };
  await write((writer) => writer.replaceInto("drafts").values(row).execute());
}

export async function findDraft(formId?: string | null): Promise<(Draft & { savedAt: string }) | undefined> {
  const row = await db
    .selectFrom("drafts")
    .selectAll()
    .where("id", "=", formId ?? "")
    .executeTakeFirst();
  return row && { ...JSON.parse(row.value), savedAt: String(row.created_at) };
}

export const forgetOldDrafts = () =>
  write((writer) =>
    writer
      .deleteFrom("drafts")
      .where("created_at", "<", Date.now() - DAY_MS)
      .execute(),
  );
