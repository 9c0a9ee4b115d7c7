import { isRouteErrorResponse, useRouteError } from "react-router";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { TileSection } from "../grid/GameTile";

/** An error, with games to go on to if the loader sent any. */
export function PortalError({ fallback }: { fallback?: string }) {
  const error = useRouteError();
  return (
    <>
      <ErrorScreen fallback={fallback} />
      <TileSection
        title="Bunları oynayabilirsiniz"
        tiles={(isRouteErrorResponse(error) && error.data?.tiles) || []}
      />
    </>
  );
}
