import { data, PrefetchPageLinks, useLocation } from "react-router";
import { Banner } from "~/features/ads/PageAd";
import { HomeSplash } from "~/features/ads/Splash";
import { GAME_MESSAGES } from "~/features/games/game";
import { GameBrowser } from "~/features/games/GameBrowser";
import { TileSection } from "~/features/games/GameTile";
import { listingQueryOf, loadHomePage } from "~/features/games/pages.server";
import { pageMeta } from "~/features/site/portal";
import { loadFailure } from "~/lib/refusal.server";
import { pageNumber } from "~/lib/search-params";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { useHydrated } from "~/ui/use-hydrated";
import type { Route } from "./+types/home";

const TITLE = "Ücretsiz Demo Slot Oyunları";

export async function loader({ request }: Route.LoaderArgs) {
  const params = new URL(request.url).searchParams;
  const query = listingQueryOf(params);
  try {
    const { page, headers } = await loadHomePage(query, query.after ? pageNumber(params.get("skipped")) : 0);
    return data(page, { headers });
  } catch (error) {
    throw loadFailure(error, GAME_MESSAGES.listFailed);
  }
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData, location }) =>
  loaderData
    ? pageMeta(matches, {
        title: TITLE,
        description:
          "Sevilen slot oyunlarının demolarını telefonunuzda üyeliksiz ve ücretsiz oynayın. Gerçek para yatırılmaz, kazanılmaz. 18+",
        // A later page of the list has other games, and is no copy of the first.
        path: loaderData.view.skipped ? `/${location.search}` : "/",
        noindex: loaderData.view.term !== "",
      })
    : [];

export default function Home({
  loaderData: { view, favorites, banner, gridAds, splash },
}: Route.ComponentProps) {
  const { key } = useLocation();
  return (
    <>
      <h1 className="visually-hidden">{TITLE}</h1>
      <Banner key={`banner ${key}`} showing={banner} />
      <TileSection title="Popüler Oyunlar" tiles={favorites} asRow />
      <GameBrowser key={`games ${key}`} loaded={view} gridAds={gridAds} />
      {splash && <HomeSplash key={`splash ${key}`} showing={splash} />}
      {/* The game page's code, so that the first tap waits for nothing but its data. */}
      {useHydrated() && <PrefetchPageLinks page="/game/any" />}
    </>
  );
}

export function ErrorBoundary() {
  return <ErrorScreen fallback={GAME_MESSAGES.listFailed} />;
}
