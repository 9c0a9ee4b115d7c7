import { titlesOf } from "~/features/games/admin/table.server";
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
  await deleteGames(actor, ids);
  return toDashboard(ids.length > 1 ? `${ids.length} oyun silindi` : "Oyun silindi");
});

export const clientAction = refusingWith(GAME_MESSAGES.deleteFailed);
export const shouldRevalidate = unlessRefused;

export default function DeleteGames({ loaderData: { titles } }: Route.ComponentProps) {
  const isOne = titles.length === 1;
  const question = `Bu ${isOne ? "oyunu" : `${titles.length} oyunu`} silmek istediğinize emin misiniz?`;
  return <DeleteDialog title={isOne ? "Oyunu Sil" : "Oyunları Sil"} question={question} names={titles} />;
}
