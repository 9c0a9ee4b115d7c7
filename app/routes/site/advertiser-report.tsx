import { data } from "react-router";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { ProgressBar } from "~/features/ads/campaigns/GoalBar";
import { sumPictures } from "~/features/reports/ads.server";
import { AdvertiserFrame } from "~/features/reports/AdvertiserFrame";
import { openLink } from "~/features/reports/links.server";
import { groupsOf, LISTS } from "~/features/reports/lists";
import { getList } from "~/features/reports/lists.server";
import { ListTable } from "~/features/reports/ListTable";
import { getOverview } from "~/features/reports/overview.server";
import { PeriodPicker } from "~/features/reports/PeriodPicker";
import { CountingCard, PeriodsCard, PicturesCard } from "~/features/reports/ProofCards";
import type { Report } from "~/features/reports/report";
import { getReportOrErrors } from "~/features/reports/report.server";
import { Totals } from "~/features/reports/Totals";
import { getSite } from "~/features/settings/site.server";
import { pathOf } from "~/lib/http/paths";
import { loadFailure } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { formatRange, MAX_RANGE_DAYS } from "~/lib/input/range";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { Page } from "~/ui/Panel";
import type { Route } from "./+types/advertiser-report";
import { keepSecret } from "./secret.server";

export const middleware: Route.MiddlewareFunction[] = [keepSecret];

/** Every list is whole and unfolded, so that the page can be printed. */
async function loadProof(report: Report) {
  const { filter } = report;
  const lists = [];
  for (const name of groupsOf(report).flat())
    lists.push(await getList(name, report, { size: MAX_RANGE_DAYS }));
  return {
    overview: await getOverview(report, { isCompared: false }),
    pictures: filter.campaign ? await sumPictures(filter.campaign, filter) : [],
    // Where a row leads is the panel's business, and names the ad.
    lists: lists
      .filter(({ rows }) => rows.length > 0)
      .map((list) => ({ ...list, rows: list.rows.map((row) => ({ ...row, leadsTo: undefined })) })),
  };
}

export async function loader({ url, params }: Route.LoaderArgs) {
  try {
    const { name, filter, campaign, periods } = await openLink(params.token, url.searchParams);
    const { status, report, errors } = await getReportOrErrors(filter);
    const heading = `${(await getSite()).name} · ${campaign ? "Kampanya" : "Reklam"} raporu`;
    const period = { range: { from: filter.from, to: filter.to }, today: today(), errors };
    const proof = report && (await loadProof(report));
    return data({ heading, name, campaign, periods, period, proof }, { status });
  } catch (error) {
    throw loadFailure(error);
  }
}

export const meta = ({ loaderData }: Route.MetaArgs) =>
  loaderData
    ? [
        { title: `${loaderData.name} · ${loaderData.heading}` },
        { name: "robots", content: "noindex, nofollow" },
      ]
    : [];

export default function AdvertiserReport({
  loaderData: { heading, name, campaign, periods = [], period, proof },
  params,
}: Route.ComponentProps) {
  const download = proof && (
    <ButtonLink
      to={
        pathOf("reportCsv", params.token) +
        changeSearch(
          "",
          campaign ? { period: periods.find(({ isChosen }) => isChosen)?.id } : { ...period.range },
        )
      }
      reloadDocument
      icon={ADMIN_ICONS.download}
    >
      CSV İndir
    </ButtonLink>
  );
  return (
    <AdvertiserFrame heading={heading}>
      <Page title={name} actions={download}>
        <PeriodsCard periods={periods} />
        {campaign ? (
          <Card title="Yayın Durumu">
            <CampaignTerms campaign={campaign} />
            <ProgressBar {...campaign} />
            {campaign.due > 0 && campaign.due < (campaign.goalImpressions ?? 0) && (
              <Note>
                Çizgi, plana göre şu ana dek gereken {formatNumber(campaign.due)} gösterimi işaretler.
              </Note>
            )}
          </Card>
        ) : (
          <PeriodPicker {...period} />
        )}
        {proof && (
          <>
            <Note>
              {campaign ? `${formatRange(period.range)}, İstanbul saatiyle.` : "Günler İstanbul saatiyledir."}
            </Note>
            <Totals overview={proof.overview} />
            <PicturesCard pictures={proof.pictures} />
            {proof.lists.map((list) => (
              <Card key={list.name} title={LISTS[list.name].title}>
                <ListTable list={list} />
              </Card>
            ))}
            <CountingCard />
          </>
        )}
      </Page>
    </AdvertiserFrame>
  );
}

export function ErrorBoundary() {
  return (
    <AdvertiserFrame>
      <ErrorScreen />
    </AdvertiserFrame>
  );
}
