import { changePassword } from "~/features/admins/admins.server";
import { PASSWORD_FIELDS } from "~/features/admins/labels";
import { startSession } from "~/features/admins/sessions.server";
import { reach } from "~/features/settings/milestones.server";
import { callerContext } from "~/lib/http/caller.server";
import { textsOf } from "~/lib/input/form";
import type { Args, Panel } from "../shell/action.server";
import { redirectWithNotice } from "../shell/notices.server";
import { sessionHeaders } from "../shell/session.server";

/** Changing a password ends all of one's sessions, so this browser gets a new one. */
export async function changeOwnPassword({
  request,
  context,
  actor,
  screen,
  form,
}: Args & Panel & { form: FormData }) {
  await changePassword(actor, textsOf(form, PASSWORD_FIELDS), context.get(callerContext).address);
  if (actor.admin.role === "owner") await reach("passwordChanged");
  const headers = await sessionHeaders(request.url, await startSession(actor.admin.id, "cookie"));
  return redirectWithNotice(context, screen.url(), "Şifre değiştirildi", headers);
}
