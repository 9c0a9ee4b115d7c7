import { deleteCampaign } from "~/features/ads/campaigns/campaigns.server";
import { refusingWith } from "~/lib/http/refusal";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { CAMPAIGNS_PATH } from "~/ui/panel/panel";
import type { Route } from "./+types/campaign-delete";
import { panelAction } from "./action.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = "Kampanya silinemedi";

export const action = panelAction<Route.ActionArgs>(FAILED, async ({ actor, params, context }) => {
  const { count, deletion } = await deleteCampaign(actor, params.campaign);
  return redirectWithNotice(
    context,
    CAMPAIGNS_PATH,
    count > 0
      ? { text: "Kampanya silindi", undo: { kind: "campaign", deletion } }
      : { text: "Kampanya zaten silinmişti", tone: "warning" },
  );
});

export const clientAction = refusingWith(FAILED);

export default function DeleteCampaign({ matches }: Route.ComponentProps) {
  const question =
    "Bu kampanyayı silmek istediğinize emin misiniz? Reklamları kapatılır ve kazancı aylık listeden düşer.";
  return (
    <DeleteDialog title="Kampanyayı Sil" question={question} names={[matches[2].loaderData.campaign.name]} />
  );
}
