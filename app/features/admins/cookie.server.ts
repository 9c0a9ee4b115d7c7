import { createCookie } from "react-router";
import type { Caller } from "~/lib/http/caller.server";
import { findSession } from "./sessions.server";

export const sessionCookie = createCookie("makara_session", { httpOnly: true, sameSite: "lax", path: "/" });

/** `cookies` is a request's Cookie header. */
export async function sessionInCookies(cookies: string | null) {
  const token: unknown = await sessionCookie.parse(cookies);
  return typeof token === "string" ? findSession(token, "cookie") : undefined;
}

/** Sets `isOperator` for a signed-in admin. Visitors have no cookie, so no query runs for them. */
export const withOperatorKnown = async (caller: Caller, cookies?: string | null): Promise<Caller> =>
  cookies ? { ...caller, isOperator: Boolean(await sessionInCookies(cookies)) } : caller;
