import { changePassword } from "~/features/admins/admins.server";
import { PASSWORD_FIELDS } from "~/features/admins/labels";
import { reach } from "~/features/settings/milestones.server";
import { callerContext } from "~/lib/http/caller.server";
import { textsOf } from "~/lib/input/form";
import { confirming, type Args, type Panel } from "../shell/action.server";
import { redirectWithNotice } from "../shell/notices.server";
import { sessionHeaders } from "../shell/session.server";

export async function changeOwnPassword(sent: Args & Panel & { form: FormData }) {
  const { request, context, actor, screen, form } = sent;
  const token = await changePassword(
    actor,
    textsOf(form, PASSWORD_FIELDS),
    confirming(sent),
    context.get(callerContext).userAgent,
  );
  if (actor.admin.role === "owner") await reach("passwordChanged");
  return redirectWithNotice(
    context,
    screen.url(),
    "Şifre değiştirildi",
    await sessionHeaders(request.url, token),
  );
}
