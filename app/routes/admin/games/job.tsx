import { useActionData } from "react-router";
import { JOB_ALERTS, type JobProgress } from "~/features/jobs/job";
import { JobDialog, useJobNews } from "~/features/jobs/JobDialog";
import { jobProgress, stopJob } from "~/features/jobs/runner.server";
import { alertOf, type Refusal } from "~/lib/http/refusal";
import type { Route } from "./+types/job";
import { panelAction } from "../shell/action.server";

export const loader = () => ({ job: jobProgress(), isStale: false });

let lastHeard: JobProgress | undefined;

/** A poll that fails would otherwise put the error screen in the dashboard's place. */
export async function clientLoader({ serverLoader }: Route.ClientLoaderArgs) {
  try {
    const news = await serverLoader();
    lastHeard = news.job;
    return news;
  } catch (thrown) {
    // A redirect.
    if (thrown instanceof Response) throw thrown;
    return { job: lastHeard, isStale: true };
  }
}

export const action = panelAction(async ({ toDialog }) => {
  await stopJob({ atOnce: true });
  return toDialog("job");
});

export default function Job({ loaderData }: Route.ComponentProps) {
  return (
    <JobDialog {...useJobNews(loaderData)} error={alertOf(JOB_ALERTS.stopFailed, useActionData<Refusal>())} />
  );
}
