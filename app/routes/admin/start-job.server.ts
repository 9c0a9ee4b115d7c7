import { redirect, type ActionFunctionArgs } from "react-router";
import type { Actor } from "~/features/history/history";
import { JOB_ALERTS } from "~/features/jobs/job";
import { readForm } from "~/lib/body.server";
import { refusal } from "~/lib/refusal.server";
import { dashboardUrl } from "~/ui/panel/paths";
import { once } from "./once.server";
import { sessionContext } from "./session.server";

/** The action of a job's confirmation. It ends in the progress dialog, or with why the job didn't start. */
export const startingAction =
  (start: (actor: Actor) => Promise<void>) =>
  async ({ request, context }: ActionFunctionArgs) => {
    try {
      await once(await readForm(request), () => start(context.get(sessionContext)));
      return redirect(dashboardUrl(new URL(request.url).search, "job"), 303);
    } catch (error) {
      return refusal(error, JOB_ALERTS.startFailed);
    }
  };
