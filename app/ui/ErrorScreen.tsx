import { isRouteErrorResponse, useLocation, useRouteError } from "react-router";
import { MESSAGES } from "~/lib/messages";
import styles from "./ErrorScreen.module.css";
import { Icon, ICONS } from "./Icon";

/** Our loaders throw `{ message }` in Turkish. Anything else is the router's or the browser's English. */
function messageOf(error: unknown, fallback: string): string {
  if (!isRouteErrorResponse(error)) return fallback;
  if (error.data?.message) return error.data.message;
  if (error.status === 404) return MESSAGES.pageNotFound;
  return error.status === 405 ? MESSAGES.methodNotAllowed : fallback;
}

export function ErrorScreen({ fallback = MESSAGES.unexpected, prefix = "", home = "/" }) {
  const error = useRouteError();
  const { pathname, search } = useLocation();
  const isMissing = isRouteErrorResponse(error) && error.status === 404;
  const message = messageOf(error, fallback);
  return (
    <div className={styles.screen} role="alert">
      <title>{message}</title>
      <meta name="robots" content="noindex" />
      <Icon path={isMissing ? ICONS.search : ICONS.warning} size={48} />
      <h1>{prefix + message}</h1>
      <p>
        {isMissing
          ? "Aradığınız şey kaldırılmış ya da adresi değişmiş olabilir."
          : "Bağlantınızı denetleyip tekrar deneyin."}
      </p>
      {/* A plain link, because a full load also mends a page whose scripts are out of date. */}
      <a href={isMissing ? home : pathname.replace(/^\/+/, "/") + search}>
        {isMissing ? "Ana sayfaya dön" : "Tekrar dene"}
      </a>
    </div>
  );
}
