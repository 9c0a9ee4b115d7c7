import { useEffect } from "react";
import { useLocation } from "react-router";
import { GAME_MESSAGES, POPULAR_TITLE } from "~/features/games/messages";
import { Article } from "~/features/articles/Article";
import { PortalError } from "~/features/portal/frame/PortalError";
import { SomePages } from "~/features/portal/frame/Teasers";
import { Credit } from "~/features/portal/game/Credit";
import { GameBrowser } from "~/features/portal/grid/GameBrowser";
import { TileSection } from "~/features/portal/grid/GameTile";
import { providerKeyOf } from "~/features/portal/grid/groups.server";
import { keptGrid } from "~/features/portal/grid/kept-grid";
import { RecentGames } from "~/features/portal/grid/RecentGames";
import { withTimeout } from "~/features/portal/network";
import { loadHomePage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { HomeSplash } from "~/features/portal/slots/HomeSplash";
import { Banner } from "~/features/portal/slots/PageAd";
import { pathOf, PATTERNS } from "~/lib/http/paths";
import type { Route } from "./+types/home";
import styles from "./home.module.css";
import { askerOf, pageData } from "./missing.server";

/** Also the page of a category or a provider, which is the same grid. */
export function loader({ request, params: { id }, pattern }: Route.LoaderArgs) {
  const key = id && pattern.includes(PATTERNS.provider) ? providerKeyOf(id) : id && encodeURIComponent(id);
  const { searchParams } = new URL(request.url);
  return pageData(loadHomePage(searchParams, askerOf(request), key), GAME_MESSAGES.listFailed);
}

/** After Back to a grid that was kept, a visitor waits no longer than this for a new draw of ads. */
const BACK_WAIT_MS = 1000;
const shownPages = new Map<string, Awaited<ReturnType<typeof loadHomePage>>["page"]>();

export function clientLoader({ request, serverLoader }: Route.ClientLoaderArgs) {
  const page = shownPages.get(new URL(request.url).pathname);
  // After Back, the browser is already at the history entry that holds the grid.
  const view = request.url === location.href.split("#")[0] && keptGrid()?.view;
  if (!page || !view) return serverLoader();
  return withTimeout(serverLoader(), BACK_WAIT_MS).catch(() => ({ ...page, view, splash: undefined }));
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData, location }) => {
  if (!loaderData) return [];
  const { group, view, result, verification } = loaderData;
  const path = group?.path ?? pathOf("home");
  return [
    ...pageMeta(matches, {
      ...result,
      // A later page of the list has other games, and is no copy of the first.
      path: path + (view.skipped ? location.search : ""),
      // Another order has the same games, under addresses that change as the games are played.
      noindex: result.noindex || view.term !== "" || view.sort !== "newest",
      trail: group && [{ name: group.name, path }],
    }),
    ...verification,
  ];
};

export default function Home({ loaderData }: Route.ComponentProps) {
  const { view, group, result, chips, favorites, article, latestPages, banner, gridAds, splash } = loaderData;
  useEffect(() => {
    shownPages.set(loaderData.group?.path ?? pathOf("home"), loaderData);
  }, [loaderData]);
  const { key } = useLocation();
  return (
    <>
      {!group && <h1 className="visually-hidden">{result.title}</h1>}
      <Banner key={`banner ${key}`} showing={banner} />
      {group && (
        <div className={styles.opening}>
          <h1>{group.heading}</h1>
          <Article html={group.lead} />
        </div>
      )}
      {!group && <RecentGames />}
      <TileSection title={POPULAR_TITLE} tiles={favorites} asRow />
      <GameBrowser key={`games ${key}`} loaded={view} group={group} chips={chips} gridAds={gridAds} />
      <SomePages title="Son Yazılar" pages={latestPages} />
      <Article html={article} />
      {group?.isFromCatalogue && <Credit what="Katalogdaki oyunların kategorileri" />}
      {splash && <HomeSplash key={`splash ${key}`} showing={splash} />}
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={GAME_MESSAGES.listFailed} />;
}
