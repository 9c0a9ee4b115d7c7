import { Form } from "react-router";
import { AdSummary } from "~/features/ads/admin/AdSummary";
import { toRows } from "~/features/ads/admin/table.server";
import { listAdsOf } from "~/features/ads/ads.server";
import { CAMPAIGN_MESSAGES, formatSlots, isOver, RENEW_LABEL } from "~/features/ads/campaigns/campaign";
import { Delivery } from "~/features/ads/campaigns/CampaignList";
import { changeCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { FoldedCard } from "~/features/ads/campaigns/FoldedCard";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { getAds } from "~/features/ads/delivery.server";
import { ADD_AD_LABEL, REPORT_LINK_TITLE } from "~/features/ads/labels";
import { findLink } from "~/features/ads/report-links.server";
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
import { useSubmitting } from "~/ui/use-submitting";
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
  const ads = await listAdsOf(id);
  return {
    campaign: await withProgress(campaign),
    ads: await toRows(ads),
    hasLink: Boolean((await findLink({ kind: "campaign", id }))?.token),
    leftOut: await getLeftOutOf(id),
  };
}

export const action = panelAction<Route.ActionArgs>(async ({ form, params, actor, toScreen }) => {
  const isPaused = isChecked(form, "isPaused");
  await changeCampaign(actor, params.campaign, () => ({ isPaused }));
  return toScreen(isPaused ? "Kampanya duraklatıldı" : "Kampanya sürüyor");
});

type Loaded = Route.ComponentProps["loaderData"];

/** What the operator most likely came to do, which is the screen's one main button. */
function nextStepOf({ campaign: { status, awaitsRenewal }, ads }: Loaded) {
  if (status === "paused") return "resume";
  if (ads.length === 0 && !isOver(status)) return "ads";
  return awaitsRenewal ? "renew" : "share";
}

const toneOf = (step: ReturnType<typeof nextStepOf>, loaded: Loaded) =>
  nextStepOf(loaded) === step ? "primary" : "plain";

function PauseButton({ isPaused }: { isPaused: boolean }) {
  return (
    <Form method="post" action={useScreen().url()} replace>
      <Button
        name="isPaused"
        value={String(!isPaused)}
        tone={isPaused ? "primary" : "plain"}
        icon={isPaused ? ADMIN_ICONS.play : ADMIN_ICONS.pause}
      >
        {isPaused ? "Sürdür" : "Duraklat"}
      </Button>
    </Form>
  );
}

/** Opens the advertiser's link, and makes it first if there is none. */
function ShareButton(loaded: Loaded) {
  const to = useScreen().dialogUrl("share");
  const isBusy = useSubmitting()?.get("intent") === "create";
  const look = { tone: toneOf("share", loaded), icon: ICONS.share, children: REPORT_LINK_TITLE } as const;
  if (loaded.hasLink) return <ButtonLink to={to} {...look} />;
  return (
    <Form method="post" action={to} preventScrollReset>
      <Button name="intent" value="create" busy={isBusy} {...look} />
    </Form>
  );
}

function CampaignAds(loaded: Loaded) {
  const {
    campaign: { emptySlots },
    ads,
  } = loaded;
  const { dialogUrl } = useScreen();
  const add = (
    <ButtonLink to={dialogUrl("pictures")} tone={toneOf("ads", loaded)} icon={ADMIN_ICONS.plus}>
      {ADD_AD_LABEL}
    </ButtonLink>
  );
  return (
    <Card title="Reklamlar" actions={add}>
      {ads.length === 0 ? (
        <EmptyMessage>Henüz reklamı yok.</EmptyMessage>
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
  const { _id, name, status } = campaign;
  const { dialogUrl } = useScreen();
  return (
    <Screen title={name} failure={CAMPAIGN_MESSAGES.updateFailed}>
      <ButtonRow>
        {status === "paused" && <PauseButton isPaused />}
        <ShareButton {...loaderData} />
        <ButtonLink to={dialogUrl("renew")} tone={toneOf("renew", loaderData)} icon={ADMIN_ICONS.renew}>
          {RENEW_LABEL}
        </ButtonLink>
      </ButtonRow>
      {ads.length === 0 && <CampaignAds {...loaderData} />}
      <Card
        title="Yayın Durumu"
        actions={
          <ButtonRow>
            <ButtonLink
              to={screenUrl("reports", { campaign: _id, ...rangeOf(campaign) })}
              tone="quiet"
              icon={ADMIN_ICONS.chart}
              preventScrollReset={false}
            >
              Raporu Aç
            </ButtonLink>
            <ButtonLink
              to={dialogUrl("edit")}
              tone="quiet"
              icon={ADMIN_ICONS.edit}
              aria-label={PANEL_LABELS.edit}
            />
          </ButtonRow>
        }
      >
        <CampaignTerms campaign={campaign} />
        <Alert tone="warning">{ads.length > 0 && campaign.blocker}</Alert>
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
      <FoldedCard title="Diğer İşlemler">
        <ButtonRow>
          {status !== "paused" && !isOver(status) && <PauseButton isPaused={false} />}
          <ButtonLink to={dialogUrl("delete")} icon={ADMIN_ICONS.trash}>
            {PANEL_LABELS.delete}
          </ButtonLink>
        </ButtonRow>
      </FoldedCard>
    </Screen>
  );
}
