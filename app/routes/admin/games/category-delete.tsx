import { deleteCategory, listCategories } from "~/features/games/categories/categories.server";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { deletionNotice, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/category-delete";

export async function loader(args: Route.LoaderArgs) {
  const category = (await listCategories()).find(({ slug }) => slug === args.params.slug);
  if (!category) throw panelOf(args).toScreen();
  return { name: category.name };
}

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, screen, toScreen }) =>
  toScreen(deletionNotice("Kategori", await deleteCategory(actor, params.slug), screen.url())),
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
