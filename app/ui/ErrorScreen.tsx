import type { MouseEvent } from "react";
import { isRouteErrorResponse, useLocation, useRouteError } from "react-router";
import { MESSAGES } from "~/lib/http/messages";
import styles from "./ErrorScreen.module.css";
import { Icon, ICONS } from "./Icon";

/** Our loaders throw `{ message }` in Turkish. Anything else is the router's or the browser's English. */
function messageOf(error: unknown, fallback: string): string {
  if (!isRouteErrorResponse(error)) return fallback;
  if (error.data?.message) return error.data.message;
  if (error.status === 404) return MESSAGES.pageNotFound;
  return error.status === 405 ? MESSAGES.methodNotAllowed : fallback;
}

/** For the statuses where trying again won't help. */
const ADVICE: Record<number, string> = {
  403: "Hesabınız bu bölümü açamıyor.",
  404: "Aradığınız şey kaldırılmış ya da adresi değişmiş olabilir.",
};

/** Offline, the browser's own error page would take the place of ours. */
const stayIfOffline = (event: MouseEvent) => navigator.onLine || event.preventDefault();

export function ErrorScreen({ fallback = MESSAGES.unexpected, prefix = "", home = "/" }) {
  const error = useRouteError();
  const { pathname, search } = useLocation();
  const status = isRouteErrorResponse(error) ? error.status : undefined;
  const isMissing = status === 404;
  const advice = ADVICE[status ?? 0];
  const message = messageOf(error, fallback);
  // Only the panel refuses a role, and it does so before its own frame is there to name a home.
  const wayOut = status === 403 ? "/admin" : home;
  return (
    <div className={styles.screen} role="alert">
      <title>{message}</title>
      <meta name="robots" content="noindex" />
      <Icon path={isMissing ? ICONS.search : ICONS.warning} size={48} />
      <h1>{prefix + message}</h1>
      <p>{advice ?? "Bağlantınızı denetleyip tekrar deneyin."}</p>
      {/* A plain link, because a full load also mends a page whose scripts are out of date. */}
      <a href={advice ? wayOut : pathname.replace(/^\/+/, "/") + search} onClick={stayIfOffline}>
        {advice ? "Ana Sayfaya Dön" : MESSAGES.retry}
      </a>
    </div>
  );
}
