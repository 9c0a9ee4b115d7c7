import { Form, Link } from "react-router";
import { toRows } from "~/features/ads/admin/table.server";
import { listAds } from "~/features/ads/ads.server";
import { CAMPAIGN_MESSAGES } from "~/features/ads/campaigns/campaign";
import { CampaignAds } from "~/features/ads/campaigns/CampaignAds";
import { Delivery } from "~/features/ads/campaigns/CampaignList";
import { changeCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { getAds } from "~/features/ads/delivery.server";
import { LEFT_OUT_LABELS } from "~/features/counts/count";
import { getLeftOutOf } from "~/features/counts/stats.server";
import { isChecked } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { rangeOf } from "~/lib/input/range";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Button, ButtonLink, ButtonRow } from "~/ui/Button";
import { Alert } from "~/ui/Alert";
import { Card, Note } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { REPORT_LINK_TITLE } from "~/features/ads/labels";
import { panelMeta } from "../shell/sections";
import type { Route } from "./+types/campaign";
import { panelAction } from "../shell/action.server";
import { redirectWithNotice } from "../shell/notices.server";

export const meta = ({ loaderData }: Route.MetaArgs) =>
  panelMeta(loaderData?.campaign.name ?? SCREENS.campaign.title);

export async function loader({ params, context }: Route.LoaderArgs) {
  // Back, after deleting, leads here.
  if (!(await getAds()).campaigns.has(params.campaign))
    throw redirectWithNotice(context, SCREENS.campaigns.path, {
      text: CAMPAIGN_MESSAGES.notFound,
      tone: "warning",
    });
  const campaign = await getCampaign(params.campaign);
  const ads = (await listAds()).filter(({ campaignId }) => campaignId === campaign._id);
  return {
    campaign: await withProgress(campaign),
    ads: await toRows(ads),
    leftOut: await getLeftOutOf(campaign._id),
  };
}

export const action = panelAction<Route.ActionArgs>(async ({ form, params, actor, toScreen }) => {
  const isPaused = isChecked(form, "isPaused");
  await changeCampaign(actor, params.campaign, () => ({ isPaused }));
  return toScreen(isPaused ? "Kampanya duraklatıldı" : "Kampanya sürüyor");
});

export default function CampaignScreen({ loaderData: { campaign, ads, leftOut } }: Route.ComponentProps) {
  const { _id, name, isPaused, status, standing } = campaign;
  const { url, dialogUrl } = useScreen();
  const dialog = (path: string, icon: string, label: string) => (
    <ButtonLink to={dialogUrl(path)} icon={icon}>
      {label}
    </ButtonLink>
  );
  const range = rangeOf(campaign);
  const adsCard = <CampaignAds campaign={campaign} ads={ads} />;
  return (
    <Screen title={name} failure={CAMPAIGN_MESSAGES.updateFailed}>
      <ButtonRow>
        {dialog("edit", ADMIN_ICONS.edit, PANEL_LABELS.edit)}
        {status !== "ended" && status !== "delivered" && (
          <Form method="post" action={url()} replace>
            <Button
              name="isPaused"
              value={String(!isPaused)}
              icon={isPaused ? ADMIN_ICONS.play : ADMIN_ICONS.pause}
            >
              {isPaused ? "Sürdür" : "Duraklat"}
            </Button>
          </Form>
        )}
        {dialog("delete", ADMIN_ICONS.trash, PANEL_LABELS.delete)}
        {dialog("share", ICONS.share, REPORT_LINK_TITLE)}
        {dialog("copy", ADMIN_ICONS.copy, "Kopyala")}
      </ButtonRow>
      {/* Pictures are a new campaign's next step. */}
      {ads.length === 0 && adsCard}
      <Card
        title="Yayın durumu"
        actions={
          <ButtonLink
            to={screenUrl("reports", { campaign: _id, ...range })}
            tone="quiet"
            icon={ADMIN_ICONS.chart}
            preventScrollReset={false}
          >
            Raporu Aç
          </ButtonLink>
        }
      >
        <CampaignTerms campaign={campaign} standing={standing} />
        <Alert tone="warning">{campaign.blocker}</Alert>
        <Delivery campaign={campaign} />
        {leftOut.ceiling + leftOut.limit > 0 && (
          <Note>
            {(["ceiling", "limit"] as const).map(
              (reason) =>
                leftOut[reason] > 0 &&
                `${formatNumber(leftOut[reason])} gösterim sayılmadı: ${LEFT_OUT_LABELS[reason]}. `,
            )}
            Mobil operatörler birçok kişiyi tek adreste topladığı için bunlar gerçek ziyaretçiler olabilir.
            Site sahibi sınırı <Link to={SCREENS.site.path}>Ayarlar</Link>’dan yükseltebilir.
          </Note>
        )}
      </Card>
      {ads.length > 0 && adsCard}
    </Screen>
  );
}
