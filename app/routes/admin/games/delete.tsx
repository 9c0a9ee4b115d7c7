import { allMatching, gamesTable, readGamesQuery } from "~/features/games/admin/table.server";
import { GAME } from "~/features/games/game";
import { GAME_MESSAGES } from "~/features/games/messages";
import { findItems } from "~/features/items/items.server";
import { formatNumber } from "~/lib/input/format";
import { reportError } from "~/lib/runtime/faults.server";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction, panelOf } from "../shell/action.server";
import { deleteWithNotice } from "../shell/items.server";
import type { Route } from "./+types/delete";

const NAMES_SHOWN = 50;

const chosenIn = (query: URLSearchParams) =>
  query.has("all")
    ? allMatching(readGamesQuery(query), query.get("all") ?? "")
    : findItems(GAME, query.getAll("id"));

export async function loader(args: Route.LoaderArgs) {
  const { query, toScreen } = panelOf(args);
  // The browser's Back button leads here after the deletion, when the selection no longer matches.
  const games = await chosenIn(query).catch((error: unknown) =>
    Promise.reject(toScreen({ text: reportError(error).message, tone: "warning" })),
  );
  if (games.length === 0) throw toScreen();
  return { count: games.length, titles: games.slice(0, NAMES_SHOWN).map(({ name }) => name) };
}

export const action = panelAction(async ({ actor, query, screen, toScreen }) => {
  const ids = query.has("all") ? (await chosenIn(query)).map(({ id }) => id) : query.getAll("id");
  const notice = await deleteWithNotice(actor, GAME, ids, screen.url());
  const { page, pageCount } = await gamesTable(readGamesQuery(query));
  return toScreen(notice, page > pageCount ? { gamePage: pageCount } : {});
});

export default function DeleteGames({ loaderData: { count, titles } }: Route.ComponentProps) {
  const isOne = count === 1;
  return (
    <DeleteDialog
      title={isOne ? "Oyunu Sil" : "Oyunları Sil"}
      question={`Bu ${isOne ? "oyunu" : `${formatNumber(count)} oyunu`} silmek istediğinize emin misiniz?`}
      names={count > titles.length ? [...titles, "…"] : titles}
      failure={GAME_MESSAGES.deleteFailed}
    />
  );
}
