import { db, kept } from "~db/store";
import type { Tables } from "~db/tables";
import { write } from "~db/write";
import { reportError } from "~/lib/runtime/faults.server";

type Milestone = Tables["milestones"]["name"];

export const storeMilestone = (name: Milestone) =>
  write((writer) => writer.insertInto("milestones").orIgnore().values({ name }).execute());

const reached = kept(() => new Set<Milestone>());

/** Records a milestone from work that must not fail if it can't be stored. */
export async function reach(name: Milestone) {
  if (reached().has(name)) return;
  reached().add(name);
  await storeMilestone(name).catch((error: unknown) => {
    reached().delete(name);
    reportError(error);
  });
}

export async function listMilestones() {
  const rows = await db.selectFrom("milestones").select("name").execute();
  return rows.map(({ name }) => name);
}
