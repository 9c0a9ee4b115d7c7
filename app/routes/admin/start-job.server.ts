import { redirect } from "react-router";
import { JOB_ALERTS } from "~/features/jobs/job";
import { dashboardUrl } from "~/ui/panel/paths";
import { refusal } from "~/lib/refusal.server";

/** How a job's confirmation ends: in the progress dialog, or with why the job didn't start. */
export async function startAndShowJob(request: Request, start: () => Promise<void>) {
  try {
    await start();
    return redirect(dashboardUrl(new URL(request.url).search, "job"), 303);
  } catch (error) {
    return refusal(error, JOB_ALERTS.startFailed);
  }
}
