import { allMatching, gamesTable, readGamesQuery, titlesOf } from "~/features/games/admin/table.server";
import { GAME_MESSAGES } from "~/features/games/messages";
import { deleteGames } from "~/features/games/deletion.server";
import { formatNumber } from "~/lib/input/format";
import { reportError } from "~/lib/runtime/faults.server";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { deletionNotice, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/delete";

const NAMES_SHOWN = 50;

const chosenIn = (query: URLSearchParams) =>
  query.has("all")
    ? allMatching(readGamesQuery(query), query.get("all") ?? "")
    : titlesOf(query.getAll("id"));

export async function loader(args: Route.LoaderArgs) {
  const { query, toScreen } = panelOf(args);
  // Back after the deletion finds another count, or none.
  const games = await chosenIn(query).catch((error: unknown) =>
    Promise.reject(toScreen({ text: reportError(error).message, tone: "warning" })),
  );
  if (games.length === 0) throw toScreen();
  return { count: games.length, titles: games.slice(0, NAMES_SHOWN).map(({ title }) => title) };
}

export const action = panelAction(async ({ actor, query, screen, toScreen }) => {
  const ids = query.has("all") ? (await chosenIn(query)).map(({ id }) => id) : query.getAll("id");
  const deleted = await deleteGames(actor, ids);
  const { page, pageCount } = await gamesTable(readGamesQuery(query));
  const text = ids.length > 1 ? `${formatNumber(deleted.count)} oyun silindi` : undefined;
  return toScreen(
    deletionNotice("Oyun", deleted, screen.url(), text),
    page > pageCount ? { gamePage: pageCount } : {},
  );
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
