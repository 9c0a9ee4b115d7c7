import { redirect } from "react-router";
import { titlesOf } from "~/features/games/admin/table.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { deleteGames } from "~/features/games/games.server";
import { orRefusal, unlessRefused } from "~/lib/refusal";
import { refusal } from "~/lib/refusal.server";
import { Note } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/labels";
import { dashboardUrl } from "~/ui/panel/paths";
import type { Route } from "./+types/games-delete";
import { redirectWithNotice } from "./notices.server";
import { sessionContext } from "./session.server";

export async function loader({ request }: Route.LoaderArgs) {
  const { search, searchParams } = new URL(request.url);
  const games = await titlesOf(searchParams.getAll("id"));
  if (games.length === 0) throw redirect(dashboardUrl(search));
  return { titles: games.map(({ title }) => title) };
}

export async function action({ request, context }: Route.ActionArgs) {
  const { search, searchParams } = new URL(request.url);
  const ids = searchParams.getAll("id");
  try {
    await deleteGames(context.get(sessionContext), ids);
    return redirectWithNotice(
      context,
      dashboardUrl(search),
      ids.length > 1 ? `${ids.length} oyun silindi` : "Oyun silindi",
    );
  } catch (error) {
    return refusal(error, GAME_MESSAGES.deleteFailed);
  }
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, GAME_MESSAGES.deleteFailed);

export const shouldRevalidate = unlessRefused;

export default function DeleteGames({ loaderData: { titles }, actionData }: Route.ComponentProps) {
  const isOne = titles.length === 1;
  return (
    <ConfirmDialog
      title={isOne ? "Oyunu Sil" : "Oyunları Sil"}
      question={`Bu ${isOne ? "oyunu" : `${titles.length} oyunu`} silmek istediğinize emin misiniz?`}
      confirmLabel={PANEL_LABELS.delete}
      tone="danger"
      error={actionData?.error}
    >
      <strong>{titles.join(", ")}</strong>
      <Note>{PANEL_LABELS.deleteNote}</Note>
    </ConfirmDialog>
  );
}
