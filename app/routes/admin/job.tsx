import { useEffect } from "react";
import { useActionData, useFetcher, useRevalidator } from "react-router";
import { isUnderWay, JOB_ALERTS, type JobProgress } from "~/features/jobs/job";
import { JobDialog } from "~/features/jobs/JobDialog";
import { jobProgress, stopJob } from "~/features/jobs/runner.server";
import { refusingWith, unlessRefused, type Refusal } from "~/lib/refusal";
import { dashboardUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/job";
import { panelOf } from "./action.server";

const POLL_EVERY_MS = 500;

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

export function action(args: Route.ActionArgs) {
  // Not awaited: the current step may take many seconds, and the dialog shows that it is stopping.
  void stopJob();
  return panelOf(args).toDialog("job");
}

export const clientAction = refusingWith(JOB_ALERTS.stopFailed);
export const shouldRevalidate = unlessRefused;

export default function Job({ loaderData }: Route.ComponentProps) {
  const refused = useActionData<Refusal>();
  const { revalidate } = useRevalidator();
  const { data: polled, load } = useFetcher<typeof clientLoader>();
  const news = polled ?? loaderData;

  useEffect(() => {
    if (!news.isStale && !isUnderWay(news.job)) return;
    const timer = setTimeout(() => void load(dashboardUrl("", "job")), POLL_EVERY_MS);
    return () => clearTimeout(timer);
  }, [news, load]);

  // The dashboard behind still shows the games as they were when the job began.
  const hasJustEnded = polled?.isStale === false && !isUnderWay(polled.job);
  useEffect(() => {
    if (hasJustEnded) void revalidate();
  }, [hasJustEnded, revalidate]);

  const job = news.isStale ? (news.job ?? loaderData.job) : news.job;
  return <JobDialog job={job} isStale={news.isStale} error={refused?.error} />;
}
