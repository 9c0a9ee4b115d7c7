import { setTimeout as sleep } from "node:timers/promises";
import { useState } from "react";
import { data, Form, useLocation } from "react-router";
import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { saveUnsent } from "~/features/admins/drafts.server";
import { AUTH_LABELS } from "~/features/admins/labels";
import { isLiveTicket, logInToPanel } from "~/features/admins/login.server";
import { CodeField } from "~/features/admins/ProofFields";
import { titleOf } from "~/features/backups/backup";
import { lastRestore } from "~/features/backups/last-restore.server";
import { isSwapStep } from "~/features/backups/live-restore.server";
import { jobEnded, jobProgress } from "~/features/jobs/runner.server";
import { readForm } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import { alertOf } from "~/lib/http/refusal";
import { refusal } from "~/lib/http/refusal.server";
import { downloadAt } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { isWithinLast } from "~/lib/input/days";
import { textsOf } from "~/lib/input/form";
import { Alert } from "~/ui/Alert";
import { Button } from "~/ui/Button";
import { Fields, InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { Panel } from "~/ui/Panel";
import { useSubmitting } from "~/ui/use-submitting";
import { carryNotices, redirectWithNotice } from "../shell/notices.server";
import { panelMeta } from "../shell/sections";
import { keepScreen } from "../shell/sending";
import { sessionHeaders, sessionOf, tokenOf } from "../shell/session.server";
import type { Route } from "./+types/login";
import { panelUrlOf, readResentForm, returnTo, unsentFormOf } from "./return.server";
import styles from "./login.module.css";

const LOGIN_TITLE = "Admin Girişi";

export const meta = () => panelMeta(LOGIN_TITLE);

export const middleware: Route.MiddlewareFunction[] = [carryNotices];
export const clientMiddleware: Route.ClientMiddlewareFunction[] = [keepScreen];

const nextOf = (url: URL) => panelUrlOf(url.searchParams.get("next"), url.origin);

const RESTORE_NEWS_MS = 10 * 60_000;
const RESTORE_END_WAIT_MS = 20_000;

/** A restore signs everyone out, so this page reports it. It lets the replaced site's backup be made first. */
async function justRestored() {
  const restore = await lastRestore.get();
  if (!restore || !isWithinLast(RESTORE_NEWS_MS, restore.at)) return undefined;
  if (isSwapStep(jobProgress()?.currentStep))
    await Promise.race([jobEnded(), sleep(RESTORE_END_WAIT_MS, undefined, { ref: false })]);
  return titleOf({ at: restore.backupAt });
}

export async function loader({ request, url, context }: Route.LoaderArgs) {
  // A reload with scripts doesn't send the form again. The tab has its fields, so only the warning is still needed.
  const typed = url.searchParams.has("resent") ? "{}" : "";
  const session = await sessionOf(request);
  if (session)
    throw redirectWithNotice(context, ...returnTo(nextOf(url), session.admin, unsentFormOf(typed)));
  // A program that asked for a download must not mistake this page for the file.
  const status = downloadAt(nextOf(url).pathname) ? 401 : 200;
  const next = url.searchParams.get("next") ?? "";
  const hasEnded = Boolean(await tokenOf(request));
  return data({ hasEnded, next, typed, restored: hasEnded && (await justRestored()) }, { status });
}

export async function action({ request, url, context }: Route.ActionArgs) {
  let kept = { username: "", typed: "", ticket: "" };
  try {
    // The strategy would read a body of any size, so it gets one that we have read within the limit.
    const body = url.searchParams.has("resent") ? undefined : await readForm(request, "anonymous");
    kept = body
      ? textsOf(body, ["username", "typed", "ticket"])
      : { ...kept, typed: await readResentForm(request) };
    const unsent = unsentFormOf(kept.typed);
    // A reload sends the fields again, and another tab may have signed in meanwhile.
    const present = await sessionOf(request);
    if (unsent && present) {
      await saveUnsent(present.admin.id, unsent);
      return redirectWithNotice(context, ...returnTo(nextOf(url), present.admin, unsent));
    }
    if (!body) return data({ ...kept, error: undefined }, { status: 401 });

    const authenticator = new Authenticator<Awaited<ReturnType<typeof logInToPanel>>>().use(
      new FormStrategy(({ form }) =>
        logInToPanel(
          textsOf(form, ["username", "password", "ticket", "code"]),
          context.get(callerContext),
          unsent,
        ),
      ),
    );
    const { session, ticket = "" } = await authenticator.authenticate(
      "form",
      new Request(request.url, { method: "POST", body }),
    );
    if (!session) return data({ ...kept, ticket, error: undefined }, { status: 401 });
    const [to, notice] = returnTo(nextOf(url), session.admin, unsent);
    return redirectWithNotice(context, to, notice, await sessionHeaders(request.url, session.token));
  } catch (error) {
    return refusal(error, { ...kept, ticket: isLiveTicket(kept.ticket) ? kept.ticket : "" });
  }
}

/** Passes on a refusal's Retry-After. */
export const headers: Route.HeadersFunction = ({ actionHeaders }) => actionHeaders;

export default function Login({ loaderData, actionData }: Route.ComponentProps) {
  const { hasEnded, restored, next } = loaderData;
  const username = actionData?.username;
  // `typed` is the form that was being sent when the session ended, and `ticket` means that only the code is missing.
  // Both are kept in state, because a request that fails on the way returns neither.
  const [typed] = useState(actionData?.typed ?? loaderData.typed);
  const [ticket, setTicket] = useState(actionData?.ticket);
  if (actionData?.ticket !== undefined && actionData.ticket !== ticket) setTicket(actionData.ticket);
  const action = useLocation().pathname + changeSearch("", { next });
  const nextStep = typed
    ? "Giriş yapınca yazdıklarınızla birlikte kaldığınız yere döneceksiniz."
    : "Lütfen tekrar giriş yapın.";
  const whyEnded = restored
    ? `Gönderdiğiniz form işlenmedi, çünkü az önce ${restored} geri yüklendi ve oturumunuz sona erdi.`
    : "Oturumunuz sona erdi.";
  const isBusy = Boolean(useSubmitting());
  return (
    <Panel>
      <main className={styles.screen}>
        <div className={styles.box}>
          <LogoMark size={48} />
          <h1>{LOGIN_TITLE}</h1>
          {restored && !typed && !actionData ? (
            <Alert tone="success">{`Yedek geri yüklendi: ${restored}. Yeniden giriş yapın.`}</Alert>
          ) : (
            <Alert tone="warning">{(hasEnded || typed) && `${whyEnded} ${nextStep}`}</Alert>
          )}
          <Alert>{alertOf(({ isLost }) => (isLost ? "Giriş başarısız" : ""), actionData)}</Alert>
          <Form method="post" action={action} encType="multipart/form-data" replace>
            {typed && <input type="hidden" name="typed" value={typed} />}
            <Fields>
              {ticket ? (
                <>
                  <input type="hidden" name="ticket" value={ticket} />
                  <input type="hidden" name="username" value={username ?? ""} />
                  <p>
                    <strong>{username}</strong> · <a href={action}>Başka Hesapla Gir</a>
                  </p>
                  <CodeField required autoFocus />
                </>
              ) : (
                <>
                  <InputField
                    label={AUTH_LABELS.username}
                    name="username"
                    defaultValue={username}
                    autoComplete="username"
                    autoCapitalize="none"
                    required
                  />
                  <InputField
                    label={AUTH_LABELS.password}
                    name="password"
                    type="password"
                    autoComplete="current-password"
                    required
                  />
                </>
              )}
              <Button tone="primary" busy={isBusy}>
                {isBusy ? "Giriş Yapılıyor..." : "Giriş Yap"}
              </Button>
            </Fields>
          </Form>
        </div>
        <p>
          Telefonunuzu kaybettiyseniz bir kurtarma kodunuzu kullanın. Yine de giremiyorsanız site sahibine
          başvurun ya da sunucuda <code lang="en">makara reset-password KULLANICI</code> komutunu çalıştırın.
        </p>
      </main>
    </Panel>
  );
}
