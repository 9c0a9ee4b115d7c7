import { Form } from "react-router";
import { AdSummary } from "~/features/ads/admin/AdSummary";
import { toRows } from "~/features/ads/admin/table.server";
import { listAds } from "~/features/ads/ads.server";
import { CAMPAIGN_MESSAGES, formatSlots, isOver, RENEW_LABEL } from "~/features/ads/campaigns/campaign";
import { Delivery } from "~/features/ads/campaigns/CampaignList";
import { changeCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { getAds } from "~/features/ads/delivery.server";
import { REPORT_LINK_TITLE } from "~/features/ads/labels";
import { LEFT_OUT_LABELS } from "~/features/counts/count";
import { getLeftOutOf } from "~/features/counts/stats.server";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { isChecked } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { rangeOf } from "~/lib/input/range";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { ICONS } from "~/ui/Icon";
import { RowActions, Rows } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { EmptyMessage } from "~/ui/Table";
import { panelAction, panelOf } from "../shell/action.server";
import { panelMeta } from "../shell/sections";
import type { Route } from "./+types/campaign";

export const meta = ({ loaderData }: Route.MetaArgs) =>
  panelMeta(loaderData?.campaign.name ?? SCREENS.campaign.title);

export async function loader(args: Route.LoaderArgs) {
  const id = args.params.campaign;
  // The browser's Back button leads here after a deletion.
  if (!(await getAds()).campaigns.has(id))
    throw panelOf(args).redirectTo(SCREENS.campaigns.path, {
      text: CAMPAIGN_MESSAGES.notFound,
      tone: "warning",
    });
  const campaign = await getCampaign(id);
  const ads = (await listAds()).filter(({ campaignId }) => campaignId === id);
  return {
    campaign: await withProgress(campaign),
    ads: await toRows(ads),
    leftOut: await getLeftOutOf(id),
  };
}

export const action = panelAction<Route.ActionArgs>(async ({ form, params, actor, toScreen }) => {
  const isPaused = isChecked(form, "isPaused");
  await changeCampaign(actor, params.campaign, () => ({ isPaused }));
  return toScreen(isPaused ? "Kampanya duraklatıldı" : "Kampanya sürüyor");
});

function CampaignAds({ campaign: { emptySlots }, ads }: Route.ComponentProps["loaderData"]) {
  const { dialogUrl } = useScreen();
  const actions = (
    <ButtonRow>
      <ButtonLink to={dialogUrl("picture/new")} icon={ADMIN_ICONS.plus}>
        Reklam Ekle
      </ButtonLink>
      <ButtonLink to={dialogUrl("pictures")} tone="primary" icon={ICONS.picture}>
        Resim Yükle
      </ButtonLink>
    </ButtonRow>
  );
  return (
    <Card title="Reklamlar" actions={actions}>
      {ads.length === 0 ? (
        <EmptyMessage>
          Resmi olmayan kampanya gösterilmez. Reklamverenin resimlerini bir seferde yükleyebilirsiniz.
        </EmptyMessage>
      ) : (
        <>
          <Alert tone="warning">
            {emptySlots.length > 0 &&
              `Şu alanlarda gösterilebilecek reklamı yok: ${formatSlots(emptySlots)}.`}
          </Alert>
          <Rows>
            {ads.map((ad) => (
              <li key={ad._id}>
                <AdSummary ad={ad} />
                <RowActions
                  name={ad.name}
                  editTo={dialogUrl(`picture/edit/${ad._id}`)}
                  deleteTo={dialogUrl(`picture/delete/${ad._id}`)}
                />
              </li>
            ))}
          </Rows>
        </>
      )}
    </Card>
  );
}

export default function CampaignScreen({ loaderData }: Route.ComponentProps) {
  const { campaign, ads, leftOut } = loaderData;
  const { _id, name, isPaused, status } = campaign;
  const { url, dialogUrl } = useScreen();
  const dialog = (path: string, icon: string, label: string) => (
    <ButtonLink to={dialogUrl(path)} icon={icon}>
      {label}
    </ButtonLink>
  );
  return (
    <Screen title={name} failure={CAMPAIGN_MESSAGES.updateFailed}>
      <ButtonRow>
        {dialog("edit", ADMIN_ICONS.edit, PANEL_LABELS.edit)}
        {!isOver(status) && (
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
        {dialog("renew", ADMIN_ICONS.renew, RENEW_LABEL)}
      </ButtonRow>
      {/* Pictures are a new campaign's next step. */}
      {ads.length === 0 && <CampaignAds {...loaderData} />}
      <Card
        title="Yayın durumu"
        actions={
          <ButtonLink
            to={screenUrl("reports", { campaign: _id, ...rangeOf(campaign) })}
            tone="quiet"
            icon={ADMIN_ICONS.chart}
            preventScrollReset={false}
          >
            Raporu Aç
          </ButtonLink>
        }
      >
        <CampaignTerms campaign={campaign} />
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
          </Note>
        )}
      </Card>
      {ads.length > 0 && <CampaignAds {...loaderData} />}
    </Screen>
  );
}
