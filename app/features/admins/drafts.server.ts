import { db } from "~db/store";
import { write, type Writer } from "~db/write";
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

async function storeDraft(writer: Writer, adminId: string, formId: string, draft: Draft) {
  const row = { admin_id: adminId, id: formId, value: JSON.stringify(draft), created_at: Date.now() };
  await writer.replaceInto("drafts").values(row).execute();
}

/** A form has one draft, under its own id. Only the account that typed it finds it again. */
export const saveDraft = (adminId: string, formId: string, draft: Draft) =>
  write((writer) => storeDraft(writer, adminId, formId, draft));

/** A form that was sent after its session had ended. One that keeps no fields has no `draft`, and names nobody. */
export interface UnsentForm {
  typedBy?: string;
  draft?: { formId: string; values: Record<string, unknown> };
  hadFile: boolean;
}

export const isAnothers = (typedBy: string | undefined, adminId: string) =>
  Boolean(typedBy) && typedBy !== adminId;

/** Makes it a draft of the account that has signed in, unless another typed it. */
export async function storeUnsent(writer: Writer, adminId: string, { typedBy, draft }: UnsentForm) {
  if (draft && !isAnothers(typedBy, adminId))
    await storeDraft(writer, adminId, draft.formId, { values: draft.values });
}

export const saveUnsent = (adminId: string, unsent: UnsentForm) =>
  write((writer) => storeUnsent(writer, adminId, unsent));

export async function findDraft(adminId: string, formId?: string | null): Promise<Draft | undefined> {
  const row = await db
    .selectFrom("drafts")
    .select("value")
    .where("admin_id", "=", adminId)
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
