import { isRouteErrorResponse, useLocation, useRouteError } from "react-router";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { OnceOnScreen, sendCount } from "../on-screen";
import { TileSection } from "../grid/GameTile";

/** An error, with games to go on to if the loader sent any. */
export function PortalError({ fallback }: { fallback?: string }) {
  const error = useRouteError();
  const response = isRouteErrorResponse(error) ? error : undefined;
  const { pathname, search } = useLocation();
  return (
    <>
      <ErrorScreen fallback={fallback} />
      <TileSection title="Bunları Oynayabilirsiniz" tiles={response?.data?.tiles ?? []} />
      {/* A scanner runs no script, so only people's missing addresses are counted. */}
      {response?.status === 404 && (
        <OnceOnScreen key={pathname} act={() => sendCount({ missing: (pathname + search).slice(0, 1000) })} />
      )}
    </>
  );
}
