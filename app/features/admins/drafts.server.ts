import { db } from "~db/connection";
import { write } from "~db/write";
import { DAY_MS } from "~/lib/input/days";

/**
 * Holds a form that has no scripts while the operator signs in again or is in the picker, and a list's ticked
 * rows during a new sign-in.
 */
interface Draft {
  /** The form's fields, by name. */
  values?: Record<string, unknown>;
  /** The form has been saved, so Back must not bring it up again. */
  isDone?: boolean;
}

/** A form has one draft, under its own id. */
export async function saveDraft(formId: string, draft: Draft) {
  const row = { id: formId, value: JSON.stringify(draft), created_at: Date.now() };
  await write((writer) => writer.replaceInto("drafts").values(row).execute());
}

export async function findDraft(formId?: string | null): Promise<Draft | undefined> {
  const row = await db
    .selectFrom("drafts")
    .select("value")
    .where("id", "=", formId ?? "")
    .executeTakeFirst();
  return row && JSON.parse(row.value);
}

export const purgeOldDrafts = () =>
  write((writer) =>
    writer
      .deleteFrom("drafts")
      .where("created_at", "<", Date.now() - DAY_MS)
      .execute(),
  );
