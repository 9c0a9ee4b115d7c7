import { Outlet, redirect } from "react-router";
import { DAY_MS, dayOf, timeOf } from "~/lib/days";
import { lastStorageFault } from "~/lib/faults.server";
import { formatDay } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { Alert } from "~/ui/Alert";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { DASHBOARD_PATH, LOGIN_PATH } from "~/ui/panel/panel";
import { Shell, Toast } from "~/ui/panel/Shell";
import type { Route } from "./+types/shell";
import { carryNotices, takeNotice } from "./notices.server";
import { sessionContext, sessionOf } from "./session.server";

// Middleware, because a layout's loader would guard neither its children's actions nor their data.
export const middleware: Route.MiddlewareFunction[] = [
  async ({ request, context }, next) => {
    const session = await sessionOf(request);
    if (!session) throw redirect(LOGIN_PATH, 303);
    context.set(sessionContext, session);
    const response = await next();
    response.headers.set("Cache-Control", "no-store");
    response.headers.set("X-Robots-Tag", "noindex");
    return response;
  },
  carryNotices,
];

export function loader({ context }: Route.LoaderArgs) {
  const notice = takeNotice(context);
  const fault = lastStorageFault && lastStorageFault.at > Date.now() - DAY_MS ? lastStorageFault : undefined;
  return { notice: notice && { id: newId(), text: notice }, fault };
}

export const shouldRevalidate = unlessRefused;

export default function AdminShell({ loaderData: { notice, fault } }: Route.ComponentProps) {
  return (
    <Shell>
      {fault && (
        <Alert tone="warning">
          <strong>
            Son kayıt hatası: {formatDay(dayOf(fault.at))} {timeOf(fault.at)}.
          </strong>{" "}
          {fault.message} Sorun sürerken site açık kalır ama sayım yapılamaz; giderildiğinde kendiliğinden
          düzelir.
        </Alert>
      )}
      <Outlet />
      {notice && (
        <Toast key={notice.id} fades>
          <Alert tone="success">{notice.text}</Alert>
        </Toast>
      )}
    </Shell>
  );
}

export function ErrorBoundary() {
  return (
    <Shell>
      <ErrorScreen prefix="Hata: " fallback={MESSAGES.unknown} home={DASHBOARD_PATH} />
    </Shell>
  );
}
