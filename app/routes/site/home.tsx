import { data, PrefetchPageLinks, useLocation } from "react-router";
import { GAME_MESSAGES } from "~/features/games/game";
import { GameBrowser } from "~/features/portal/grid/GameBrowser";
import { TileSection } from "~/features/portal/grid/GameTile";
import { loadHomePage } from "~/features/portal/pages.server";
import { pathOf } from "~/features/portal/paths";
import { pageMeta } from "~/features/portal/portal";
import { Banner } from "~/features/portal/slots/PageAd";
import { HomeSplash } from "~/features/portal/slots/Splash";
import { failWith } from "~/lib/refusal.server";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { useHydrated } from "~/ui/use-browser-value";
import type { Route } from "./+types/home";

const TITLE = "Ücretsiz Demo Slot Oyunları";

export async function loader({ request }: Route.LoaderArgs) {
  const { page, headers } = await loadHomePage(new URL(request.url).searchParams).catch(
    failWith(GAME_MESSAGES.listFailed),
  );
  return data(page, { headers });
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
      {useHydrated() && <PrefetchPageLinks page={pathOf("game", "any")} />}
    </>
  );
}

export function ErrorBoundary() {
  return <ErrorScreen fallback={GAME_MESSAGES.listFailed} />;
}
