import { getPage } from "~/features/pages/pages.server";
import { deletePage } from "~/features/pages/store.server";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { deletionNotice, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/page-delete";

export async function loader(args: Route.LoaderArgs) {
  const { title } = await getPage(args.params.id).catch(() => Promise.reject(panelOf(args).toScreen()));
  return { title };
}

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, screen, toScreen }) =>
  toScreen(deletionNotice("Yazı", await deletePage(actor, params.id), screen.url())),
);

export default function DeletePage({ loaderData: { title } }: Route.ComponentProps) {
  return (
    <DeleteDialog
      title="Yazıyı Sil"
      question="Bu yazıyı silmek istediğinize emin misiniz?"
      names={[title]}
      failure="Yazı silinemedi"
    />
  );
}
