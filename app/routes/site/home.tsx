import { useEffect } from "react";
import { data, useLocation } from "react-router";
import { GAME_MESSAGES } from "~/features/games/game";
import { GameBrowser } from "~/features/portal/grid/GameBrowser";
import { TileSection } from "~/features/portal/grid/GameTile";
import { findLeftView } from "~/features/portal/grid/left-grids";
import { inTime, orStay } from "~/features/portal/network";
import { loadHomePage } from "~/features/portal/pages.server";
import { pathOf } from "~/features/portal/paths";
import { pageMeta } from "~/features/portal/portal";
import { HomeSplash } from "~/features/portal/slots/HomeSplash";
import { Banner } from "~/features/portal/slots/PageAd";
import { failWith } from "~/lib/refusal.server";
import { copyOf } from "~/lib/sharing.server";
import { ErrorScreen } from "~/ui/ErrorScreen";
import type { Route } from "./+types/home";

const TITLE = "Ücretsiz Demo Slot Oyunları";

export async function loader({ request }: Route.LoaderArgs) {
  const { page, headers } = await loadHomePage(new URL(request.url).searchParams, copyOf(request)).catch(
    failWith(GAME_MESSAGES.listFailed),
  );
  return data(page, { headers });
}

/** With tiles to return to, a visitor waits no longer than this for a new draw of ads. */
const BACK_WAIT_MS = 1000;
let lastShown: Awaited<ReturnType<typeof loadHomePage>>["page"] | undefined;

export function clientLoader({ request, serverLoader }: Route.ClientLoaderArgs) {
  const [page, view] = [lastShown, findLeftView(new URL(request.url))];
  if (!page || !view) return orStay(serverLoader(), request);
  return inTime(serverLoader(), BACK_WAIT_MS).catch(() => ({ ...page, view, splash: undefined }));
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData, location }) =>
  loaderData
    ? pageMeta(matches, {
        title: TITLE,
        description:
          "Sevilen slot oyunlarının demolarını telefonunuzda üyeliksiz ve ücretsiz oynayın. Gerçek para yatırılmaz, kazanılmaz. 18+",
        // A later page of the list has other games, and is no copy of the first.
        path: pathOf("home") + (loaderData.view.skipped ? location.search : ""),
        noindex: loaderData.view.term !== "",
      })
    : [];

export default function Home({ loaderData }: Route.ComponentProps) {
  const { view, favorites, banner, gridAds, splash } = loaderData;
  useEffect(() => {
    lastShown = loaderData;
  }, [loaderData]);
  const { key } = useLocation();
  return (
    <>
      <h1 className="visually-hidden">{TITLE}</h1>
      <Banner key={`banner ${key}`} showing={banner} />
      <TileSection title="Popüler Oyunlar" tiles={favorites} asRow />
      <GameBrowser key={`games ${key}`} loaded={view} gridAds={gridAds} />
      {splash && <HomeSplash key={`splash ${key}`} showing={splash} />}
    </>
  );
}

export function ErrorBoundary() {
  return <ErrorScreen fallback={GAME_MESSAGES.listFailed} />;
}
