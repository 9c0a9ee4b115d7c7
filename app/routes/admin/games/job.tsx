import type { JobProgress } from "~/features/jobs/job";
import { JobDialog, useJobPolling } from "~/features/jobs/JobDialog";
import { cancelJob, jobShownTo } from "~/features/jobs/runner.server";
import { panelAction } from "../shell/action.server";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/job";

export const loader = ({ context }: Route.LoaderArgs) => ({
  job: jobShownTo(context.get(sessionContext)),
  isStale: false,
  isOwner: context.get(sessionContext).admin.role === "owner",
});

let lastKnown: JobProgress | undefined;

/** A poll that fails would otherwise put the error screen in the dashboard's place. */
export async function clientLoader({ serverLoader }: Route.ClientLoaderArgs) {
  try {
    const status = await serverLoader();
    lastKnown = status.job;
    return status;
  } catch (thrown) {
    // A redirect.
    if (thrown instanceof Response) throw thrown;
    return { job: lastKnown, isStale: true, isOwner: false };
  }
}

export const action = panelAction(async ({ actor, toDialog }) => {
  await cancelJob(actor);
  return toDialog("job");
});

export default function Job({ loaderData }: Route.ComponentProps) {
  return <JobDialog {...useJobPolling(loaderData)} isOwner={loaderData.isOwner} />;
}
