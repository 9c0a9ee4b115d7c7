import { Outlet } from "react-router";
import { backupFaults } from "~/features/backups/backup.server";
import { megabytesToFree } from "~/features/backups/room.server";
import { unknownProxy } from "~/lib/http/caller.server";
import { DAY_MS, isWithinLast } from "~/lib/input/days";
import { lastStorageFault } from "~/lib/runtime/faults.server";
import { formatInstant, formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { newId } from "~/lib/runtime/random.server";
import { unlessRefused } from "~/lib/http/refusal";
import { Alert } from "~/ui/Alert";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { DASHBOARD_PATH, PanelContext } from "~/ui/panel/panel";
import { NoticeToast, Shell } from "~/ui/panel/Shell";
import type { Route } from "./+types/shell";
import { carryNotices, takeNotice } from "./notices.server";
import { toLogin } from "./return.server";
import { sessionContext, sessionOf } from "./session.server";

// Middleware, because a layout's loader would guard neither its children's actions nor their data.
export const middleware: Route.MiddlewareFunction[] = [
  async ({ request, url, context }, next) => {
    const session = await sessionOf(request);
    if (!session) throw toLogin(request, url);
    context.set(sessionContext, session);
    const response = await next();
    response.headers.set("Cache-Control", "no-store");
    response.headers.set("X-Robots-Tag", "noindex");
    return response;
  },
  carryNotices,
];

export async function loader({ context, url }: Route.LoaderArgs) {
  const notice = takeNotice(context);
  return {
    admin: context.get(sessionContext).admin,
    isHttps: url.protocol === "https:",
    notice: notice && { id: newId(), ...notice },
    fault: lastStorageFault && isWithinLast(DAY_MS, lastStorageFault.at) ? lastStorageFault : undefined,
    backupFault: backupFaults.daily,
    hasUnknownProxy: isWithinLast(DAY_MS, unknownProxy.seenAt),
    toFree: await megabytesToFree(),
  };
}

export const shouldRevalidate = unlessRefused;

export default function AdminShell({
  loaderData: { admin, isHttps, notice, fault, backupFault, toFree, hasUnknownProxy },
}: Route.ComponentProps) {
  return (
    <Shell admin={admin}>
      {fault && (
        <Alert tone="warning">
          <strong>Son kayıt hatası: {formatInstant(fault.at)}.</strong> {fault.message} Sorun sürerken site
          açık kalır ama sayım yapılamaz; giderildiğinde kendiliğinden düzelir.
        </Alert>
      )}
      {backupFault && (
        <Alert tone="warning">
          <strong>Günlük yedek alınamadı: {formatInstant(backupFault.at)}.</strong> {backupFault.message}{" "}
          Önceki yedekler duruyor; kendiliğinden yeniden denenecek.
        </Alert>
      )}
      {toFree > 0 && !backupFault && (
        <Alert tone="warning">
          <strong>Sunucunun diskinde yer azalıyor.</strong> En az {formatNumber(toFree)} MB yer açın. Yoksa
          önce eski günlük yedekler silinir, sonra yeni yedek alınamaz.
        </Alert>
      )}
      {hasUnknownProxy && (
        <Alert tone="warning">
          <strong>Ziyaretçiler eksik sayılıyor olabilir.</strong> İstekler bir vekil sunucudan geliyor ama
          TRUST_PROXY=0; bu yüzden herkes tek bir adres sayılıyor. Sitenin önünde nginx varsa .env dosyasına
          TRUST_PROXY=1 yazıp Makara’yı yeniden başlatın.
        </Alert>
      )}
      <PanelContext value={{ isHttps, noticeId: notice?.id }}>
        <Outlet />
      </PanelContext>
      {notice && <NoticeToast key={notice.id} {...notice} />}
    </Shell>
  );
}

export function ErrorBoundary({ loaderData }: Route.ErrorBoundaryProps) {
  return (
    <Shell admin={loaderData?.admin}>
      <ErrorScreen prefix="Hata: " fallback={MESSAGES.unknown} home={DASHBOARD_PATH} />
    </Shell>
  );
}
