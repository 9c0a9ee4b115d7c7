import { redirect } from "react-router";
import { sessionContext, sessionHeaders } from "./session.server";
import { endSession } from "~/features/admins/sessions.server";
import { DASHBOARD_PATH, LOGIN_PATH } from "~/ui/panel/paths";
import { loadFailure } from "~/lib/refusal.server";
import type { Route } from "./+types/logout";

export const loader = () => redirect(DASHBOARD_PATH);

export async function action({ request, context }: Route.ActionArgs) {
  await endSession(context.get(sessionContext).token).catch((error) => Promise.reject(loadFailure(error)));
  return redirect(LOGIN_PATH, { status: 303, headers: await sessionHeaders(request.url) });
}

// With a component, a failure shows in the shell rather than as bare JSON.
export default function Logout() {
  return null;
}
