import { Form } from "react-router";
import { toRows } from "~/features/ads/admin/table.server";
import { listAds } from "~/features/ads/ads.server";
import { CAMPAIGN_MESSAGES } from "~/features/ads/campaigns/campaign";
import { CampaignAds } from "~/features/ads/campaigns/CampaignAds";
import { Delivery } from "~/features/ads/campaigns/CampaignList";
import { changeCampaign, listCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { readForm } from "~/lib/http/body.server";
import { isChecked } from "~/lib/input/form";
import { rangeOf } from "~/lib/input/range";
import { refusingWith } from "~/lib/http/refusal";
import { changeSearch } from "~/lib/http/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { FormError } from "~/ui/Alert";
import { Button, ButtonLink, ButtonRow } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { Screen } from "~/ui/Panel";
import { DialogHost } from "~/ui/panel/DialogHost";
import { CAMPAIGNS_PATH, campaignUrl, PANEL_LABELS, panelMeta, REPORTS_PATH } from "~/ui/panel/panel";
import type { Route } from "./+types/campaign";
import { panelAction } from "./action.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = CAMPAIGN_MESSAGES.updateFailed;

export const meta = ({ loaderData }: Route.MetaArgs) =>
  panelMeta(loaderData?.campaign.name ?? PANEL_LABELS.campaigns);

export async function loader({ params, context }: Route.LoaderArgs) {
  const campaign = (await listCampaigns()).find(({ _id }) => _id === params.campaign);
  // Back, after deleting, leads here.
  if (!campaign)
    throw redirectWithNotice(context, CAMPAIGNS_PATH, { text: CAMPAIGN_MESSAGES.notFound, tone: "warning" });
  const ads = (await listAds()).filter(({ campaignId }) => campaignId === campaign._id);
  return { campaign: await withProgress(campaign), ads: await toRows(ads) };
}

export const action = panelAction<Route.ActionArgs>(
  FAILED,
  async ({ request, params, actor, toDashboard }) => {
    const isPaused = isChecked(await readForm(request), "isPaused");
    await changeCampaign(actor, params.campaign, () => ({ isPaused }));
    return toDashboard(isPaused ? "Kampanya duraklatıldı" : "Kampanya sürüyor");
  },
);

export const clientAction = refusingWith(FAILED);

export default function CampaignScreen({ loaderData: { campaign, ads }, actionData }: Route.ComponentProps) {
  const { _id, name, isPaused, status, standing } = campaign;
  const dialog = (path: string, icon: string, label: string) => (
    <ButtonLink to={campaignUrl(_id, path)} icon={icon}>
      {label}
    </ButtonLink>
  );
  const range = rangeOf(campaign);
  return (
    <DialogHost>
      <Screen title={name}>
        <FormError error={actionData?.error} />
        <ButtonRow>
          {dialog("edit", ADMIN_ICONS.edit, PANEL_LABELS.edit)}
          {status !== "ended" && status !== "delivered" && (
            <Form method="post" action={campaignUrl(_id)} replace>
              <Button
                name="isPaused"
                value={String(!isPaused)}
                icon={isPaused ? ADMIN_ICONS.play : ADMIN_ICONS.pause}
              >
                {isPaused ? "Sürdür" : "Duraklat"}
              </Button>
            </Form>
          )}
          {dialog("copy", ADMIN_ICONS.copy, "Kopyala")}
          {dialog("delete", ADMIN_ICONS.trash, PANEL_LABELS.delete)}
          {dialog("share", ICONS.share, PANEL_LABELS.reportLink)}
        </ButtonRow>
        <Card
          title="Teslimat"
          actions={
            <ButtonLink
              to={REPORTS_PATH + changeSearch("", { campaign: _id, ...range })}
              tone="quiet"
              icon={ADMIN_ICONS.chart}
              preventScrollReset={false}
            >
              Raporu Aç
            </ButtonLink>
          }
        >
          <CampaignTerms campaign={campaign} standing={standing} />
          <Delivery campaign={campaign} />
        </Card>
        <CampaignAds campaign={campaign} ads={ads} />
      </Screen>
    </DialogHost>
  );
}
