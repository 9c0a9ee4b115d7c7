import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { deleteAd, listAds } from "~/features/ads/ads.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { refusingWith, unlessRefused } from "~/lib/http/refusal";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import type { Route } from "./+types/ad-delete";
import { panelAction, panelOf } from "./action.server";

export async function loader(args: Route.LoaderArgs) {
  const ad = (await listAds()).find(({ _id }) => _id === args.params.id);
  // Back, after deleting, leads here.
  if (!ad) throw panelOf(args).toDashboard();
  return { name: ad.name };
}

export const action = panelAction<Route.ActionArgs>(
  AD_ALERTS.deleteFailed,
  async ({ actor, params, query, toDashboard }) => {
    const { count, deletion } = await deleteAd(actor, params.id);
    const { page, pageCount } = await adsTable(readAdsQuery(query));
    return toDashboard(
      count > 0
        ? { text: "Reklam silindi", undo: { kind: "ad", deletion } }
        : { text: "Reklam zaten silinmişti", tone: "warning" },
      page > pageCount ? { adPage: pageCount } : {},
    );
  },
);

export const clientAction = refusingWith(AD_ALERTS.deleteFailed);
export const shouldRevalidate = unlessRefused;

export default function DeleteAd({ loaderData }: Route.ComponentProps) {
  const question = "Bu reklamı silmek istediğinize emin misiniz?";
  return <DeleteDialog title="Reklamı Sil" question={question} names={[loaderData.name]} />;
}
