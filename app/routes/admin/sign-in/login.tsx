import { useState } from "react";
import { data, useLocation } from "react-router";
import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { isLiveTicket, logInToPanel } from "~/features/admins/login.server";
import { LOGIN_TITLE, LoginForm } from "~/features/admins/LoginForm";
import { wasJustRestored } from "~/features/backups/live-restore.server";
import { readForm } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import { alertOf } from "~/lib/http/refusal";
import { refusal } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { textsOf } from "~/lib/input/form";
import { carryNotices, redirectWithNotice } from "../shell/notices.server";
import { panelMeta } from "../shell/sections";
import { keepScreen } from "../shell/sending";
import { sessionHeaders, sessionOf, tokenOf } from "../shell/session.server";
import type { Route } from "./+types/login";
import { downloadAt, panelUrlOf, readResentForm, returnTo } from "./return.server";

export const meta = () => panelMeta(LOGIN_TITLE);

export const middleware: Route.MiddlewareFunction[] = [carryNotices];
export const clientMiddleware: Route.ClientMiddlewareFunction[] = [keepScreen];

const nextOf = (url: URL) => panelUrlOf(url.searchParams.get("next"), url.origin);

export async function loader({ request, url, context }: Route.LoaderArgs) {
  // A reload with scripts doesn't send the form again. The tab has its fields, so only the warning is still needed.
  const typed = url.searchParams.has("resent") ? "{}" : "";
  if (await sessionOf(request)) throw redirectWithNotice(context, ...(await returnTo(nextOf(url), typed)));
  // A program that asked for a download must not mistake this page for the file.
  const status = downloadAt(nextOf(url)) ? 401 : 200;
  const next = url.searchParams.get("next") ?? "";
  return data(
    { hasEnded: Boolean(await tokenOf(request)), next, typed, isRestored: wasJustRestored() },
    { status },
  );
}

export async function action({ request, url, context }: Route.ActionArgs) {
  const authenticator = new Authenticator<{ token?: string; ticket?: string }>().use(
    new FormStrategy(({ form }) =>
      logInToPanel(textsOf(form, ["username", "password", "ticket", "code"]), context.get(callerContext)),
    ),
  );
  let kept = { username: "", typed: "", ticket: "" };
  async function goOn(headers?: HeadersInit) {
    const [to, notice] = await returnTo(nextOf(url), kept.typed);
    return redirectWithNotice(context, to, notice, headers);
  }
  try {
    // The strategy would read a body of any size, so it gets one that we have read within the limit.
    const body = url.searchParams.has("resent") ? undefined : await readForm(request, "anonymous");
    kept = body
      ? textsOf(body, ["username", "typed", "ticket"])
      : { ...kept, typed: await readResentForm(request) };
    // A reload sends the fields again, and another tab may have signed in meanwhile.
    if (kept.typed && (await sessionOf(request))) return await goOn();
    if (!body) return data({ ...kept, error: undefined }, { status: 401 });
    const { token, ticket = "" } = await authenticator.authenticate(
      "form",
      new Request(request.url, { method: "POST", body }),
    );
    if (!token) return data({ ...kept, ticket, error: undefined }, { status: 401 });
    return await goOn(await sessionHeaders(request.url, token));
  } catch (error) {
    return refusal(error, { ...kept, ticket: isLiveTicket(kept.ticket) ? kept.ticket : "" });
  }
}

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Login({ loaderData, actionData }: Route.ComponentProps) {
  // Held here too, since a request that fails on the way gives nothing back.
  const [typed] = useState(actionData?.typed ?? loaderData.typed);
  const [ticket, setTicket] = useState(actionData?.ticket);
  if (actionData?.ticket !== undefined && actionData.ticket !== ticket) setTicket(actionData.ticket);
  return (
    <LoginForm
      action={useLocation().pathname + changeSearch("", { next: loaderData.next })}
      hasEnded={loaderData.hasEnded}
      isRestored={loaderData.isRestored}
      typed={typed}
      ticket={ticket}
      error={alertOf(({ isLost }) => (isLost ? "Giriş başarısız" : ""), actionData)}
      username={actionData?.username}
    />
  );
}
