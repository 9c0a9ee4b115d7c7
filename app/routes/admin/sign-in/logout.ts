import { redirect } from "react-router";
import { endSession } from "~/features/admins/sessions.server";
import { failWith } from "~/lib/http/refusal.server";
import { LOGIN_PATH, SCREENS } from "~/lib/http/screens";
import { sessionContext, sessionHeaders } from "../shell/session.server";
import type { Route } from "./+types/logout";

export const loader = () => redirect(SCREENS.dashboard.path);

export async function action({ request, context }: Route.ActionArgs) {
  await endSession(context.get(sessionContext).token).catch(failWith());
  return redirect(LOGIN_PATH, { status: 303, headers: await sessionHeaders(request.url) });
}

// With a component, a failure shows in the shell rather than as bare JSON.
export default function Logout() {
  return null;
}
