import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { deleteAd, listAds } from "~/features/ads/ads.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { deletionNotice, panelAction, panelOf } from "../shell/action.server";
import type { Route } from "./+types/ad-delete";

export async function loader(args: Route.LoaderArgs) {
  const ad = (await listAds()).find(({ _id }) => _id === args.params.id);
  // Back, after deleting, leads here.
  if (!ad) throw panelOf(args).toScreen();
  return { name: ad.name };
}

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, query, screen, toScreen }) => {
  const notice = deletionNotice("Reklam", await deleteAd(actor, params.id), screen.url());
  const { page, pageCount } = await adsTable(readAdsQuery(query));
  return toScreen(notice, page > pageCount ? { adPage: pageCount } : {});
});

export default function DeleteAd({ loaderData: { name } }: Route.ComponentProps) {
  const question = "Bu reklamı silmek istediğinize emin misiniz?";
  return (
    <DeleteDialog title="Reklamı Sil" question={question} names={[name]} failure={AD_ALERTS.deleteFailed} />
  );
}
