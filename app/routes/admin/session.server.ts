import { createContext, createCookie } from "react-router";
import { isLiveSession, SESSION_LIFETIME_MS } from "~/features/admins/sessions.server";

const cookie = createCookie("makara_session", { httpOnly: true, sameSite: "lax", path: "/" });

/** The signed-in operator's token, set by the shell's middleware. */
export const sessionContext = createContext<string>();

export async function findSession(headers: Headers) {
  const token: unknown = await cookie.parse(headers.get("Cookie"));
  return typeof token === "string" && (await isLiveSession(token, "cookie")) ? token : undefined;
}

/** Headers that store the token in the browser or, given none, remove it. */
export async function sessionHeaders(pageUrl: string, token = "") {
  const options = { secure: pageUrl.startsWith("https:"), maxAge: token ? SESSION_LIFETIME_MS / 1000 : 0 };
  return { "Set-Cookie": await cookie.serialize(token, options) };
}
