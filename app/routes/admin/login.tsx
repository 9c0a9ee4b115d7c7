import { useMemo, useState } from "react";
import { data, useLocation } from "react-router";
import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { logIn } from "~/features/admins/admins.server";
import { LOGIN_TITLE, LoginForm } from "~/features/admins/LoginForm";
import { readForm } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import { textsOf } from "~/lib/input/form";
import { orRefusal, unlessRefused } from "~/lib/http/refusal";
import { refusal } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { keptOverReload, useKeptOverReload } from "~/ui/panel/over-reload";
import { panelMeta } from "~/ui/panel/panel";
import { useHydrated } from "~/ui/use-browser-value";
import type { Route } from "./+types/login";
import { carryNotices, redirectWithNotice } from "./notices.server";
import { isDownload, panelUrlOf, readResentForm, returnTo } from "./return.server";
import { sessionHeaders, sessionOf, tokenOf } from "./session.server";

export const meta = () => panelMeta(LOGIN_TITLE);

export const middleware: Route.MiddlewareFunction[] = [carryNotices];

const nextOf = (url: URL) => panelUrlOf(url.searchParams.get("next"), url.origin);

export async function loader({ request, url, context }: Route.LoaderArgs) {
  const next = nextOf(url);
  if (await sessionOf(request)) throw redirectWithNotice(context, ...(await returnTo(next, "")));
  // A program that wanted a file must not take this page for it.
  const status = isDownload(next) ? 401 : 200;
  return data(
    { hasEnded: Boolean(await tokenOf(request)), next: url.searchParams.get("next") ?? "" },
    { status },
  );
}

export async function action({ request, url, context }: Route.ActionArgs) {
  const { address } = context.get(callerContext);
  const authenticator = new Authenticator<string>().use(
    new FormStrategy(({ form }) => logIn(textsOf(form, ["username", "password"]), address, "cookie")),
  );
  let kept = { username: "", typed: "" };
  try {
    if (url.searchParams.has("resent"))
      return data({ ...kept, typed: await readResentForm(request), error: undefined }, { status: 401 });
    // The strategy would read a body of any size, so it gets one that we have read within the limit.
    const body = await readForm(request, "stranger");
    kept = textsOf(body, ["username", "typed"]);
    const token = await authenticator.authenticate(
      "form",
      new Request(request.url, { method: "POST", body }),
    );
    const [to, notice] = await returnTo(nextOf(url), kept.typed);
    return redirectWithNotice(context, to, notice, await sessionHeaders(request.url, token));
  } catch (error) {
    return refusal(error, "", kept);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, "Giriş başarısız");

export const shouldRevalidate = unlessRefused;

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Login({ loaderData: { hasEnded, next }, actionData }: Route.ComponentProps) {
  // Held here too, since a request that fails on the way gives nothing back.
  const [sent] = useState(actionData?.typed);
  const isHydrated = useHydrated();
  const typed = useMemo(
    () => sent ?? (isHydrated ? keptOverReload<string>(`login ${next}`) : undefined),
    [isHydrated, next, sent],
  );
  useKeptOverReload(`login ${next}`, typed);
  const action = useLocation().pathname + changeSearch("", { next });
  return (
    <LoginForm {...{ action, hasEnded, typed }} error={actionData?.error} username={actionData?.username} />
  );
}
