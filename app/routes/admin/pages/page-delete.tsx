import { PAGE } from "~/features/pages/page";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction } from "../shell/action.server";
import { deleteWithNotice, loadItemToDelete } from "../shell/items.server";
import type { Route } from "./+types/page-delete";

export const loader = (args: Route.LoaderArgs) => loadItemToDelete(args, PAGE, args.params.id);

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, screen, toScreen }) =>
  toScreen(await deleteWithNotice(actor, PAGE, [params.id], screen.url())),
);

export default function DeletePage({ loaderData: { name } }: Route.ComponentProps) {
  return (
    <DeleteDialog
      title="Yazıyı Sil"
      question="Bu yazıyı silmek istediğinize emin misiniz?"
      names={[name]}
      failure="Yazı silinemedi"
    />
  );
}
