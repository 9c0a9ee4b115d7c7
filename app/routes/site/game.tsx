import { data, type ShouldRevalidateFunction } from "react-router";
import { reportBroken } from "~/features/counts/broken-games.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { sendCount, useOnceOnScreen } from "~/features/portal/attention";
import { PortalError } from "~/features/portal/frame/PortalError";
import { GameDetails } from "~/features/portal/game/GameDetails";
import { GameFrame } from "~/features/portal/game/GameFrame";
import { takePrefetchedGame } from "~/features/portal/game/prefetch";
import { TileSection } from "~/features/portal/grid/GameTile";
import { rememberPlayed } from "~/features/portal/grid/grid-view";
import { inTime, orStay } from "~/features/portal/network";
import { loadGamePage, type GamePage } from "~/features/portal/pages.server";
import { pathOf } from "~/features/portal/paths";
import { pageMeta } from "~/features/portal/portal";
import { GameSplash, VacantGameSplash } from "~/features/portal/slots/GameSplash";
import { Banner } from "~/features/portal/slots/PageAd";
import { callerContext } from "~/lib/caller.server";
import { AppError } from "~/lib/errors";
import { orRefusal } from "~/lib/refusal";
import { loadFailure, refusal } from "~/lib/refusal.server";
import { copyOf } from "~/lib/sharing.server";
import type { Route } from "./+types/game";
import { missing } from "./missing.server";

const REPORT_FAILED = "Bildirim gönderilemedi";
const SNIPPET_CHARS = 200;

export async function loader({ request, params }: Route.LoaderArgs) {
  const { page, headers } = await loadGamePage(params.id, copyOf(request)).catch(async (error: unknown) => {
    const isMissing = error instanceof AppError && error.kind === "notFound";
    throw isMissing ? await missing(error.message) : loadFailure(error, GAME_MESSAGES.loadFailed);
  });
  return data(page, { headers });
}

export const clientLoader = ({ params, request, serverLoader }: Route.ClientLoaderArgs) =>
  orStay(
    takePrefetchedGame(params.id).then((page) => (page as GamePage | undefined) ?? serverLoader()),
    request,
  );

/** 'Oyun açılmıyor'. */
export async function action({ params, context }: Route.ActionArgs) {
  try {
    await reportBroken(params.id, context.get(callerContext));
    return { isReported: true };
  } catch (error) {
    return refusal(error, REPORT_FAILED);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(() => inTime(serverAction()), REPORT_FAILED);

/** Only another game is another page: anything less would swap the ads under the visitor. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ currentParams, nextParams }) =>
  currentParams.id !== nextParams.id;

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData }) => {
  if (!loaderData) return [];
  const { id, title, description, covers } = loaderData.game;
  return pageMeta(matches, {
    title: `${title} Demo Oyna`,
    description:
      [...description].slice(0, SNIPPET_CHARS).join("") ||
      `${title} slot oyununun demosunu telefonunuzda üyeliksiz ve ücretsiz oynayın. Gerçek para yatırılmaz, kazanılmaz.`,
    path: pathOf("game", id),
    image: covers[0],
  });
};

function OpenedGame({ loaderData, actionData }: Route.ComponentProps) {
  const { game, similar, topBanner, bottomBanner, splash } = loaderData;
  useOnceOnScreen(() => {
    sendCount({ game: game.id });
    rememberPlayed(game.id);
  });

  return (
    <>
      <Banner showing={topBanner} />
      <GameFrame game={game} posted={actionData} />
      <Banner showing={bottomBanner} />
      <GameDetails {...game} />
      <TileSection title="Benzer Oyunlar" tiles={similar} />
      {splash &&
        (splash.adId === undefined ? <VacantGameSplash vacancy={splash} /> : <GameSplash showing={splash} />)}
    </>
  );
}

// A new frame for each game: changing a frame's address would add a step to the Back button.
export default function Game(props: Route.ComponentProps) {
  return <OpenedGame key={props.loaderData.game.id} {...props} />;
}

export function ErrorBoundary() {
  return <PortalError fallback={GAME_MESSAGES.loadFailed} />;
}
