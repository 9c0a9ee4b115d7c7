import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import { SCREENS } from "~/lib/http/screens";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction } from "../shell/action.server";
import { deleteWithNotice } from "../shell/items.server";
import type { Route } from "./+types/campaign-delete";

export const action = panelAction<Route.ActionArgs>(async ({ actor, params, redirectTo }) => {
  const { path } = SCREENS.campaigns;
  return redirectTo(path, await deleteWithNotice(actor, CAMPAIGN, [params.campaign], path));
});

export default function DeleteCampaign({ matches }: Route.ComponentProps) {
  return (
    <DeleteDialog
      title="Kampanyayı Sil"
      question="Bu kampanyayı silmek istediğinize emin misiniz? Reklamları kapatılır; bugüne kadarki kazancı aylık listede kalır."
      names={[matches[2].loaderData.campaign.name]}
      failure="Kampanya silinemedi"
    />
  );
}
