import { createContext, createCookie } from "react-router";
import { findSession, SESSION_LIFETIME_MS, type Session } from "~/features/admins/sessions.server";

const cookie = createCookie("makara_session", { httpOnly: true, sameSite: "lax", path: "/" });

/** Who is signed in, set by the shell's middleware. */
export const sessionContext = createContext<Session>();

export async function sessionOf({ headers }: Request) {
  const token: unknown = await cookie.parse(headers.get("Cookie"));
  return typeof token === "string" ? findSession(token, "cookie") : undefined;
}

/** Headers that store the token in the browser or, given none, remove it. */
export async function sessionHeaders(pageUrl: string, token = "") {
  const options = { secure: pageUrl.startsWith("https:"), maxAge: token ? SESSION_LIFETIME_MS / 1000 : 0 };
  return { "Set-Cookie": await cookie.serialize(token, options) };
}
