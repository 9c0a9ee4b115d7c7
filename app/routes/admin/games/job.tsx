import type { JobProgress } from "~/features/jobs/job";
import { JobDialog, useJobPolling } from "~/features/jobs/JobDialog";
import { jobProgress, stopJob } from "~/features/jobs/runner.server";
import { panelAction } from "../shell/action.server";
import type { Route } from "./+types/job";

export const loader = () => ({ job: jobProgress(), isStale: false });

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
    return { job: lastKnown, isStale: true };
  }
}

export const action = panelAction(async ({ toDialog }) => {
  await stopJob({ atOnce: true });
  return toDialog("job");
});

export default function Job({ loaderData }: Route.ComponentProps) {
  return <JobDialog {...useJobPolling(loaderData)} />;
}
