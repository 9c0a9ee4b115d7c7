import { AD } from "~/features/ads/ad";
import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction } from "../shell/action.server";
import { deleteWithNotice, loadItemToDelete } from "../shell/items.server";
import type { Route } from "./+types/ad-delete";

export const loader = (args: Route.LoaderArgs) => loadItemToDelete(args, AD, args.params.id);

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, query, screen, toScreen }) => {
  const notice = await deleteWithNotice(actor, AD, [params.id], screen.url());
  const { page, pageCount } = await adsTable(readAdsQuery(query));
  return toScreen(notice, page > pageCount ? { adPage: pageCount } : {});
});

export default function DeleteAd({ loaderData: { name } }: Route.ComponentProps) {
  const question = "Bu reklamı silmek istediğinize emin misiniz?";
  return (
    <DeleteDialog title="Reklamı Sil" question={question} names={[name]} failure={AD_ALERTS.deleteFailed} />
  );
}
