import { allMatching, gamesTable, readGamesQuery, titlesOf } from "~/features/games/admin/table.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { deleteGames } from "~/features/games/games.server";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { explain } from "~/lib/runtime/faults.server";
import { formatNumber } from "~/lib/input/format";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { isInLibrary } from "~/ui/panel/panel";
import type { Route } from "./+types/games-delete";
import { panelAction, panelOf } from "./action.server";

const NAMES_SHOWN = 50;

const chosenIn = (query: URLSearchParams) =>
  query.has("all")
    ? allMatching(readGamesQuery(query), query.get("all") ?? "")
    : titlesOf(query.getAll("id"));

export async function loader(args: Route.LoaderArgs) {
  const { query, toDashboard } = panelOf(args);
  // Back after the deletion finds another count, or none.
  const games = await chosenIn(query).catch((error: unknown) =>
    Promise.reject(toDashboard({ text: explain(error).message, tone: "warning" })),
  );
  if (games.length === 0) throw toDashboard();
  return { count: games.length, titles: games.slice(0, NAMES_SHOWN).map(({ title }) => title) };
}

export const action = panelAction(
  GAME_MESSAGES.deleteFailed,
  async ({ request, actor, query, toDashboard }) => {
    const ids = query.has("all") ? (await chosenIn(query)).map(({ id }) => id) : query.getAll("id");
    const { count, deletion } = await deleteGames(actor, ids);
    const { page, pageCount } = await gamesTable(
      readGamesQuery(query),
      isInLibrary(new URL(request.url).pathname) ? LIBRARY_PAGE_SIZE : undefined,
    );
    const text = ids.length > 1 ? `${formatNumber(count)} oyun silindi` : "Oyun silindi";
    return toDashboard(
      count > 0
        ? { text, undo: { kind: "game", deletion } }
        : { text: "Oyun zaten silinmişti", tone: "warning" },
      page > pageCount ? { gamePage: pageCount } : {},
    );
  },
);

export const clientAction = refusingWith(GAME_MESSAGES.deleteFailed);
export const shouldRevalidate = unlessRefused;

export default function DeleteGames({ loaderData: { count, titles } }: Route.ComponentProps) {
  const isOne = count === 1;
  const question = `Bu ${isOne ? "oyunu" : `${formatNumber(count)} oyunu`} silmek istediğinize emin misiniz?`;
  return (
    <DeleteDialog
      title={isOne ? "Oyunu Sil" : "Oyunları Sil"}
      question={question}
      names={count > titles.length ? [...titles, "…"] : titles}
    />
  );
}
