import { isRouteErrorResponse, useLocation, useRouteError } from "react-router";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { sendCount, useOnceOnScreen } from "../attention";
import { TileSection } from "../grid/GameTile";

/** A scanner runs no script, so only people's missing addresses are counted. */
function MissingCounter({ path }: { path: string }) {
  useOnceOnScreen(() => sendCount({ missing: path.slice(0, 1000) }));
  return null;
}

/** An error, with games to go on to if the loader sent any. */
export function PortalError({ fallback }: { fallback?: string }) {
  const error = useRouteError();
  const answer = isRouteErrorResponse(error) ? error : undefined;
  const { pathname, search } = useLocation();
  return (
    <>
      <ErrorScreen fallback={fallback} />
      <TileSection title="Bunları oynayabilirsiniz" tiles={answer?.data?.tiles ?? []} />
      {answer?.status === 404 && <MissingCounter key={pathname} path={pathname + search} />}
    </>
  );
}
