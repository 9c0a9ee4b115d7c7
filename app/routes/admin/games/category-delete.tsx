import { CATEGORY } from "~/features/games/categories/category";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction } from "../shell/action.server";
import { deleteWithNotice, loadItemToDelete } from "../shell/items.server";
import type { Route } from "./+types/category-delete";

export const loader = (args: Route.LoaderArgs) => loadItemToDelete(args, CATEGORY, args.params.slug);

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, screen, toScreen }) =>
  toScreen(await deleteWithNotice(actor, CATEGORY, [params.slug], screen.url())),
);

export default function DeleteCategory({ loaderData: { name } }: Route.ComponentProps) {
  return (
    <DeleteDialog
      title="Kategoriyi Sil"
      question="Bu kategoriyi silmek istediğinize emin misiniz? Sayfası kalkar; oyunları sitede kalır."
      names={[name]}
      failure="Kategori silinemedi"
    />
  );
}
