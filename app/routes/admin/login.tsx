import { redirect } from "react-router";
import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { logIn } from "~/features/admins/admins.server";
import { LOGIN_TITLE, LoginForm } from "~/features/admins/LoginForm";
import { readForm } from "~/lib/body.server";
import { callerContext } from "~/lib/caller.server";
import { textOf, textsOf } from "~/lib/form";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { DASHBOARD_PATH, panelMeta } from "~/ui/panel/panel";
import type { Route } from "./+types/login";
import { sessionHeaders, sessionOf } from "./session.server";

export const meta = () => panelMeta(LOGIN_TITLE);

export async function loader({ request }: Route.LoaderArgs) {
  if (await sessionOf(request)) throw redirect(DASHBOARD_PATH);
  return null;
}

export async function action({ request, context }: Route.ActionArgs) {
  const { address } = context.get(callerContext);
  const authenticator = new Authenticator<string>().use(
    new FormStrategy(({ form }) => logIn(textsOf(form, ["username", "password"]), address, "cookie")),
  );
  let username = "";
  try {
    // The strategy would read a body of any size, so it gets one that we have read within the limit.
    const body = await readForm(request);
    username = textOf(body, "username");
    const token = await authenticator.authenticate(
      "form",
      new Request(request.url, { method: "POST", body }),
    );
    return redirect(DASHBOARD_PATH, { status: 303, headers: await sessionHeaders(request.url, token) });
  } catch (error) {
    return refusal(error, "", { username });
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, "Giriş başarısız");

export const shouldRevalidate = unlessRefused;

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Login({ actionData }: Route.ComponentProps) {
  return <LoginForm error={actionData?.error} username={actionData?.username} />;
}
