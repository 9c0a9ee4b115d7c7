import { useEffect } from "react";
import { useLocation } from "react-router";
import { GAME_MESSAGES, POPULAR_TITLE } from "~/features/games/messages";
import { Article } from "~/features/articles/Article";
import { PortalError } from "~/features/portal/frame/PortalError";
import { Credit } from "~/features/portal/game/GameDetails";
import { GameBrowser } from "~/features/portal/grid/GameBrowser";
import { TileSection } from "~/features/portal/grid/GameTile";
import { keptGrid } from "~/features/portal/grid/kept-grid";
import { RecentGames } from "~/features/portal/grid/RecentGames";
import { withTimeout } from "~/features/portal/network";
import { loadHomePage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { HomeSplash } from "~/features/portal/slots/HomeSplash";
import { Banner } from "~/features/portal/slots/PageAd";
import { pathOf } from "~/lib/http/paths";
import { cacheKeyOf } from "~/lib/http/sharing.server";
import type { Route } from "./+types/home";
import styles from "./home.module.css";
import { pageData } from "./missing.server";

/** Also a category's page, which is the same grid. */
export function loader({ request, params }: Route.LoaderArgs) {
  const { searchParams } = new URL(request.url);
  return pageData(loadHomePage(searchParams, cacheKeyOf(request), params.id), GAME_MESSAGES.listFailed);
}

/** After Back to a grid that was kept, a visitor waits no longer than this for a new draw of ads. */
const BACK_WAIT_MS = 1000;
const shownPages = new Map<string | undefined, Awaited<ReturnType<typeof loadHomePage>>["page"]>();

export function clientLoader({ request, params, serverLoader }: Route.ClientLoaderArgs) {
  const page = shownPages.get(params.id);
  // After Back, the browser is already at the history entry that holds the grid.
  const view = request.url === location.href.split("#")[0] && keptGrid()?.view;
  if (!page || !view) return serverLoader();
  return withTimeout(serverLoader(), BACK_WAIT_MS).catch(() => ({ ...page, view, splash: undefined }));
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData, location }) => {
  if (!loaderData) return [];
  const { category, view, result, verification } = loaderData;
  const path = category ? pathOf("category", category.slug) : pathOf("home");
  const codes = {
    "google-site-verification": verification.google,
    "yandex-verification": verification.yandex,
  };
  return [
    ...pageMeta(matches, {
      ...result,
      // A later page of the list has other games, and is no copy of the first.
      path: path + (view.skipped ? location.search : ""),
      // Another order has the same games, under addresses that change as the games are played.
      noindex: result.noindex || view.term !== "" || view.sort !== "newest",
      trail: category && [{ name: category.name, path }],
    }),
    ...Object.entries(codes).flatMap(([name, content]) => (content ? { name, content } : [])),
  ];
};

export default function Home({ loaderData }: Route.ComponentProps) {
  const { view, category, result, chips, favorites, article, banner, gridAds, splash } = loaderData;
  useEffect(() => {
    shownPages.set(loaderData.category?.slug, loaderData);
  }, [loaderData]);
  const { key } = useLocation();
  return (
    <>
      {!category && <h1 className="visually-hidden">{result.title}</h1>}
      <Banner key={`banner ${key}`} showing={banner} />
      {category && (
        <div className={styles.opening}>
          <h1>{category.heading}</h1>
          <Article html={category.lead} />
        </div>
      )}
      {!category && <RecentGames />}
      <TileSection title={POPULAR_TITLE} tiles={favorites} asRow />
      <GameBrowser
        key={`games ${key}`}
        loaded={view}
        category={category?.slug}
        chips={chips}
        gridAds={gridAds}
      />
      <Article html={article} />
      {category?.isFromCatalogue && <Credit what="Katalogdaki oyunların kategorileri" />}
      {splash && <HomeSplash key={`splash ${key}`} showing={splash} />}
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={GAME_MESSAGES.listFailed} />;
}
