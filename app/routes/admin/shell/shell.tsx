import { useCallback, useState } from "react";
import { Outlet, type MetaFunction } from "react-router";
import { findDraft } from "~/features/admins/drafts.server";
import { CoverSymbols } from "~/features/games/Cover";
import { MESSAGES } from "~/lib/http/messages";
import { LOGOUT_PATH, SCREENS, screenOf } from "~/lib/http/screens";
import { newId } from "~/lib/runtime/random.server";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { PanelContext, useMatchedScreen } from "~/ui/panel/panel";
import { NoticeToast, Shell } from "~/ui/panel/Shell";
import { getSite } from "~/features/settings/site.server";
import { toLogin } from "../sign-in/return.server";
import type { Route } from "./+types/shell";
import { carryNotices, takeNotice } from "./notices.server";
import { menuAt, panelMeta } from "./sections";
import { keepScreen } from "./sending";
import { guardScreen, isAfterActionContext, sessionContext, sessionOf } from "./session.server";

// Middleware, because a layout's loader would guard neither its children's actions nor their data.
export const middleware: Route.MiddlewareFunction[] = [
  async ({ request, url, context }, next) => {
    const session = await sessionOf(request);
    if (!session) throw toLogin(request, url);
    context.set(sessionContext, session);
    context.set(isAfterActionContext, request.method === "POST");
    const response = await next();
    response.headers.set("Cache-Control", "no-store");
    response.headers.set("X-Robots-Tag", "noindex");
    return response;
  },
  guardScreen,
  carryNotices,
];

export const clientMiddleware: Route.ClientMiddlewareFunction[] = [keepScreen];

export const meta: MetaFunction = ({ location }) => panelMeta(screenOf(location.pathname, {}).title);

export async function loader({ context, url }: Route.LoaderArgs) {
  const { admin, hasSecondStep } = context.get(sessionContext);
  const { id = "", all } = (await findDraft(admin.id, url.searchParams.get("draft")))?.values ?? {};
  return {
    formId: newId(),
    ticked: { ids: String(id).split(","), isAll: Boolean(all) },
    admin,
    hasSecondStep,
    isHttps: url.protocol === "https:",
    site: { name: (await getSite()).name, host: url.host },
    notice: takeNotice(context),
  };
}

export default function AdminShell({ loaderData }: Route.ComponentProps) {
  const { admin, ...panel } = loaderData;
  const { name, dialog } = useMatchedScreen();
  const { sections, ...frame } = menuAt(name, admin.role);
  const { formId } = panel;
  const [endedAt, setEndedAt] = useState<string>();
  const endNotice = useCallback(() => setEndedAt(formId), [formId]);
  const notice = endedAt === formId ? undefined : panel.notice;
  return (
    <PanelContext value={{ ...panel, ...frame, notice, endNotice, adminId: admin.id }}>
      <Shell username={admin.username} sections={sections} logoutUrl={LOGOUT_PATH}>
        <Outlet />
        {notice && !dialog && <NoticeToast key={formId} {...notice} />}
        <CoverSymbols />
      </Shell>
    </PanelContext>
  );
}

export function ErrorBoundary({ loaderData }: Route.ErrorBoundaryProps) {
  const { sections } = menuAt(useMatchedScreen().name, loaderData?.admin.role);
  return (
    <Shell username={loaderData?.admin.username} sections={sections} logoutUrl={LOGOUT_PATH}>
      <ErrorScreen prefix="Hata: " fallback={MESSAGES.unknown} home={SCREENS.dashboard.path} />
    </Shell>
  );
}
