import { createContext, type ActionFunctionArgs } from "react-router";
import { requireRole } from "~/features/admins/admins.server";
import { sessionCookie, sessionInCookies } from "~/features/admins/cookie.server";
import { SESSION_LIFETIME_MS, type Session } from "~/features/admins/sessions.server";
import { loadFailure } from "~/lib/http/refusal.server";
import { rolesAt } from "~/lib/http/screens";

/** Who is signed in, set by the shell's middleware. */
export const sessionContext = createContext<Session>();

/** Whether the loaders run after the action of a form without scripts. Their own request is always a GET. */
export const isAfterActionContext = createContext(false);

/** The cookie's token, whether or not its session is still valid. */
export const tokenOf = ({ headers }: Request): Promise<unknown> => sessionCookie.parse(headers.get("Cookie"));

export const sessionOf = ({ headers }: Request) => sessionInCookies(headers.get("Cookie"));

/** Headers that store the token in the browser or, given none, remove it. */
export async function sessionHeaders(pageUrl: string, token = "") {
  const options = { secure: pageUrl.startsWith("https:"), maxAge: token ? SESSION_LIFETIME_MS / 1000 : 0 };
  return { "Set-Cookie": await sessionCookie.serialize(token, options) };
}

/** Middleware that closes each screen, with its dialogs and downloads, to the roles that it doesn't list. */
export function guardScreen({ context, pattern }: Pick<ActionFunctionArgs, "context" | "pattern">) {
  try {
    requireRole(context.get(sessionContext), rolesAt(pattern));
  } catch (error) {
    throw loadFailure(error);
  }
}
