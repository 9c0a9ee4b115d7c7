import { type ShouldRevalidateFunction } from "react-router";
import { reportBroken } from "~/features/counts/broken-games.server";
import { GAME_MESSAGES } from "~/features/games/messages";
import { sendWithArrival } from "~/features/portal/arrival";
import { OnceOnScreen } from "~/features/portal/on-screen";
import { PreviewNote } from "~/features/portal/frame/InfoPage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { ClosedNotice, FactsTable, GameDetails } from "~/features/portal/game/GameDetails";
import { GameFrame } from "~/features/portal/game/GameFrame";
import { takePrefetchedGame } from "~/features/portal/game/prefetch";
import { TileSection } from "~/features/portal/grid/GameTile";
import { recordPlayed } from "~/features/portal/grid/RecentGames";
import { PageArticle } from "~/features/portal/PageArticle";
import { loadGamePage, type GamePage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { GameSplash, EmptyGameSplash } from "~/features/portal/slots/GameSplash";
import { Banner } from "~/features/portal/slots/PageAd";
import { callerContext } from "~/lib/http/caller.server";
import { refusal } from "~/lib/http/refusal.server";
import type { Route } from "./+types/game";
import { pageData, withPreview } from "./missing.server";

export const loader = ({ request, params }: Route.LoaderArgs) =>
  pageData(
    withPreview(request, (asker) => loadGamePage(params.id, asker)),
    GAME_MESSAGES.loadFailed,
  );

export const clientLoader = async ({ params, serverLoader }: Route.ClientLoaderArgs) =>
  ((await takePrefetchedGame(params.id)) as GamePage | undefined) ?? serverLoader();

/** Stores a report from the 'Oyun açılmıyor' button, in a browser without scripts. */
export async function action({ params, context }: Route.ActionArgs) {
  try {
    await reportBroken(params.id, context.get(callerContext));
    return { isReported: true };
  } catch (error) {
    return refusal(error);
  }
}

/** Reloads only for another game, because each reload draws new ads under the visitor. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ currentParams, nextParams }) =>
  currentParams.id !== nextParams.id;

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData }) =>
  loaderData ? pageMeta(matches, loaderData.result) : [];

function OpenedGame({ loaderData, actionData }: Route.ComponentProps) {
  const { game, facts, article, similar, topBanner, bottomBanner, splash, isPreview } = loaderData;
  function countPlay() {
    sendWithArrival({ game: game.id });
    recordPlayed(game);
  }

  const others = <TileSection title="Benzer Oyunlar" tiles={similar} />;
  return (
    <>
      {isPreview && <PreviewNote />}
      <Banner showing={topBanner} />
      {game.isClosed ? (
        <>
          <ClosedNotice title={game.title} />
          {others}
        </>
      ) : (
        <GameFrame game={game} posted={actionData} />
      )}
      {!game.isClosed && !isPreview && <OnceOnScreen act={countPlay} />}
      <Banner showing={bottomBanner} />
      <GameDetails {...game} />
      {!game.isClosed && others}
      <PageArticle article={article} />
      <FactsTable {...facts} />
      {splash &&
        (splash.adId === undefined ? (
          <EmptyGameSplash emptySlot={splash} />
        ) : (
          <GameSplash showing={splash} />
        ))}
    </>
  );
}

// A new frame for each game: changing a frame's address would add a history entry.
export default function Game(props: Route.ComponentProps) {
  return <OpenedGame key={props.loaderData.game.id} {...props} />;
}

export function ErrorBoundary() {
  return <PortalError fallback={GAME_MESSAGES.loadFailed} />;
}
