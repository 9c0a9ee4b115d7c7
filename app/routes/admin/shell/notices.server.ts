import {
  createContext,
  createCookieSessionStorage,
  replace,
  type MiddlewareFunction,
  type RouterContextProvider,
  type Session as CookieSession,
} from "react-router";
import { KIND_LABELS, type ItemKind } from "~/features/history/history";
import { newToken } from "~/lib/runtime/random.server";
import type { Notice } from "~/ui/panel/Shell";

type Context = Readonly<RouterContextProvider>;

// A notice needn't outlast a restart, so the cookie's secret doesn't.
const flashes = createCookieSessionStorage({
  cookie: { name: "makara_notice", httpOnly: true, sameSite: "lax", maxAge: 60, secrets: [newToken()] },
});
const flashContext = createContext<CookieSession>();

/** Carries a notice from an action to the next screen of the same browser. */
export const carryNotices: MiddlewareFunction<Response> = async ({ request, context }, next) => {
  const flash = await flashes.getSession(request.headers.get("Cookie"));
  const before = JSON.stringify(flash.data);
  context.set(flashContext, flash);
  const response = await next();
  // A request that didn't change the notice, such as a job's poll, must not write an old notice back.
  if (JSON.stringify(flash.data) !== before)
    response.headers.append("Set-Cookie", await flashes.commitSession(flash));
  return response;
};

export const takeNotice = (context: Context): Notice | undefined => context.get(flashContext).get("notice");

/** How a successful action ends. */
export function redirectWithNotice(
  context: Context,
  to: string,
  notice?: string | Notice,
  headers?: HeadersInit,
) {
  if (notice)
    context.get(flashContext).flash("notice", typeof notice === "string" ? { text: notice } : notice);
  // Replaces the history entry, so that Back doesn't return to the form.
  return replace(to, { status: 303, headers });
}

/** The notice for a form that is sent again after the item that it added has been deleted. */
export const deletedSince = (kind: ItemKind): Notice => ({
  text: `Bu form daha önce gönderilmiş, eklediği ${KIND_LABELS[kind].toLowerCase()} sonradan silinmiş. Yeniden eklenmedi.`,
  tone: "warning",
});
