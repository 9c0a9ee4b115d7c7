import { createContext, type ActionFunctionArgs } from "react-router";
import { PASSWORD_FIELDS } from "~/features/admins/AccountCards";
import { changePassword, requireOwner } from "~/features/admins/admins.server";
import { sessionCookie, sessionInCookies } from "~/features/admins/cookie.server";
import { SESSION_LIFETIME_MS, startSession, type Session } from "~/features/admins/sessions.server";
import { reach } from "~/features/settings/milestones.server";
import { callerContext } from "~/lib/http/caller.server";
import { textsOf } from "~/lib/input/form";
import { loadFailure } from "~/lib/http/refusal.server";
import { redirectWithNotice } from "./notices.server";

/** Who is signed in, set by the shell's middleware. */
export const sessionContext = createContext<Session>();

/** What the browser has, whether or not its session is live. */
export const tokenOf = ({ headers }: Request): Promise<unknown> => sessionCookie.parse(headers.get("Cookie"));

export const sessionOf = ({ headers }: Request) => sessionInCookies(headers.get("Cookie"));

/** Changing a password ends all of one's sessions, so this browser gets a new one. */
export async function changeOwnPassword(
  { request, context }: Pick<ActionFunctionArgs, "request" | "context">,
  form: FormData,
  to: string,
) {
  const session = context.get(sessionContext);
  await changePassword(session, textsOf(form, PASSWORD_FIELDS), context.get(callerContext).address);
  if (session.admin.role === "owner") await reach("passwordChanged");
  const headers = await sessionHeaders(request.url, await startSession(session.admin.id, "cookie"));
  return redirectWithNotice(context, to, "Şifre değiştirildi", headers);
}

/** Headers that store the token in the browser or, given none, remove it. */
export async function sessionHeaders(pageUrl: string, token = "") {
  const options = { secure: pageUrl.startsWith("https:"), maxAge: token ? SESSION_LIFETIME_MS / 1000 : 0 };
  return { "Set-Cookie": await sessionCookie.serialize(token, options) };
}

/** Middleware for a route that an editor may not open. */
export function onlyOwners({ context }: Pick<ActionFunctionArgs, "context">) {
  try {
    requireOwner(context.get(sessionContext));
  } catch (error) {
    throw loadFailure(error);
  }
}
