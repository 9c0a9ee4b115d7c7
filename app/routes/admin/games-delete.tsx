import { gamesTable, readGamesQuery, titlesOf } from "~/features/games/admin/table.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { deleteGames } from "~/features/games/games.server";
import { refusingWith, unlessRefused } from "~/lib/refusal";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import type { Route } from "./+types/games-delete";
import { panelAction, panelOf } from "./action.server";

export async function loader(args: Route.LoaderArgs) {
  const { query, toDashboard } = panelOf(args);
  const games = await titlesOf(query.getAll("id"));
  if (games.length === 0) throw toDashboard();
  return { titles: games.map(({ title }) => title) };
}

export const action = panelAction(GAME_MESSAGES.deleteFailed, async ({ actor, query, toDashboard }) => {
  const ids = query.getAll("id");
  const { count, deletion } = await deleteGames(actor, ids);
  const { page, pageCount } = await gamesTable(readGamesQuery(query));
  const text = ids.length > 1 ? `${count} oyun silindi` : "Oyun silindi";
  return toDashboard(
    count > 0
      ? { text, undo: { kind: "game", deletion } }
      : { text: "Oyun zaten silinmişti", tone: "warning" },
    page > pageCount ? { gamePage: pageCount } : {},
  );
});

export const clientAction = refusingWith(GAME_MESSAGES.deleteFailed);
export const shouldRevalidate = unlessRefused;

export default function DeleteGames({ loaderData: { titles } }: Route.ComponentProps) {
  const isOne = titles.length === 1;
  const question = `Bu ${isOne ? "oyunu" : `${titles.length} oyunu`} silmek istediğinize emin misiniz?`;
  return <DeleteDialog title={isOne ? "Oyunu Sil" : "Oyunları Sil"} question={question} names={titles} />;
}
