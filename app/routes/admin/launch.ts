import { redirect } from "react-router";
import { storeMilestone } from "~/features/settings/milestones.server";
import { readForm } from "~/lib/http/body.server";
import { textOf } from "~/lib/input/form";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf } from "~/lib/http/search-params";
import { dashboardUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/launch";

export const loader = ({ url }: Route.LoaderArgs) => redirect(dashboardUrl(url));

/** The two things on the launch list that only the operator can say. */
export async function action({ request, url }: Route.ActionArgs) {
  const form = await readForm(request).catch(failWith());
  const milestone = oneOf(["permissionGiven", "listDismissed"], textOf(form, "milestone"));
  if (milestone) await storeMilestone(milestone).catch(failWith());
  return redirect(dashboardUrl(url), 303);
}

// With a component, a failure shows in the shell rather than as bare JSON.
export default function Launch() {
  return null;
}
