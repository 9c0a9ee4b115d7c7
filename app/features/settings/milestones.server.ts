import { db } from "~db/connection";
import { write } from "~db/write";
import { reportError } from "~/lib/runtime/faults.server";

/** What the launch list can't read from the site's state. These names are stored, so they never change. */
const MILESTONES = [
  "passwordChanged",
  "linksChecked",
  "playedOnPhone",
  "permissionGiven",
  "listDismissed",
] as const;
type Milestone = (typeof MILESTONES)[number];

export const storeMilestone = (name: Milestone) =>
  write((writer) => writer.insertInto("milestones").orIgnore().values({ name }).execute());

const reached = new Set<Milestone>();

/** For one that is reached in passing, by work that must not fail for its sake. */
export async function reach(name: Milestone) {
  if (reached.has(name)) return;
  reached.add(name);
  await storeMilestone(name).catch((error: unknown) => {
    reached.delete(name);
    reportError(error);
  });
}

export async function listMilestones() {
  const rows = await db.selectFrom("milestones").select("name").execute();
  return MILESTONES.filter((milestone) => rows.some(({ name }) => name === milestone));
}
