import { startTransition, useEffect, useState } from "react";
import { useLocation } from "react-router";
import { GAME_MESSAGES, POPULAR_TITLE } from "~/features/games/messages";
import { PortalError } from "~/features/portal/frame/PortalError";
import { SomePages } from "~/features/portal/frame/Teasers";
import { Credit } from "~/features/portal/game/Credit";
import { GameBrowser } from "~/features/portal/grid/GameBrowser";
import { TileSection } from "~/features/portal/grid/GameTile";
import { providerKeyOf } from "~/features/portal/grid/groups.server";
import { historyKey, keptGrid } from "~/features/portal/grid/kept-grid";
import { RecentGames } from "~/features/portal/grid/RecentGames";
import { withTimeout } from "~/features/portal/network";
import { PageArticle } from "~/features/portal/PageArticle";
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

type HomePage = Awaited<ReturnType<typeof loadHomePage>>["page"];

/** After Back to a grid that was kept, the ads' places wait no longer than this for a new draw. */
const BACK_WAIT_MS = 1000;
const shownPages = new Map<string, HomePage>();
/** The key of the history entry whose grid is on screen. */
let shownKey: string | undefined;

/** After Back, the page is drawn at once as it was. `next` then brings new ads, or else the old ones, which count only once. */
export function clientLoader({ request, serverLoader }: Route.ClientLoaderArgs) {
  const page = shownPages.get(new URL(request.url).pathname);
  // After Back, the browser is already at the history entry that holds the grid.
  const isBack = request.url === location.href.split("#")[0] && historyKey() !== shownKey;
  const view = isBack && keptGrid()?.view;
  if (!page || !view) return serverLoader();
  const kept = { ...page, view, splash: undefined };
  return { ...kept, next: withTimeout(serverLoader(), BACK_WAIT_MS).catch(() => kept) };
}

function useHomePage(loaded: HomePage & { next?: Promise<HomePage> }, key: string) {
  const [arrived, setArrived] = useState<{ after: HomePage; page: HomePage }>();
  const page = arrived?.after === loaded ? arrived.page : loaded;
  useEffect(() => {
    void loaded.next?.then((page) => startTransition(() => setArrived({ after: loaded, page })));
  }, [loaded]);
  useEffect(() => {
    shownPages.set(page.group?.path ?? pathOf("home"), page);
    shownKey = key;
    return () => (shownKey = undefined);
  }, [page, key]);
  return { ...page, hasAds: !loaded.next || page !== loaded };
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
  const { key } = useLocation();
  const page = useHomePage(loaderData, key);
  const { view, group, result, chips, favorites, article, latestPages, banner, gridAds, splash, hasAds } =
    page;
  return (
    <>
      {!group && <h1 className="visually-hidden">{result.title}</h1>}
      {hasAds ? <Banner key={`banner ${key}`} showing={banner} /> : <div className={styles.bannerPlace} />}
      {group && (
        <div className={styles.opening}>
          <h1>{group.heading}</h1>
          <PageArticle article={group.lead} />
        </div>
      )}
      {!group && <RecentGames />}
      <TileSection title={POPULAR_TITLE} tiles={favorites} asRow />
      <GameBrowser
        key={`games ${key}`}
        loaded={view}
        group={group}
        chips={chips}
        gridAds={gridAds}
        hasAds={hasAds}
      />
      <SomePages title="Son Yazılar" pages={latestPages} />
      <PageArticle article={article} />
      {group?.isFromCatalogue && <Credit what="Katalogdaki oyunların kategorileri" />}
      {splash && <HomeSplash key={`splash ${key}`} showing={splash} />}
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={GAME_MESSAGES.listFailed} />;
}
