import { data } from "react-router";
import { CampaignTerms } from "~/features/ads/campaigns/CampaignTerms";
import { ProgressBar } from "~/features/ads/campaigns/GoalBar";
import { AdvertiserFrame } from "~/features/reports/AdvertiserFrame";
import { openLink } from "~/features/reports/links.server";
import { getReportOrErrors } from "~/features/reports/report.server";
import { ReportFilters } from "~/features/reports/ReportFilters";
import { PeriodsCard } from "~/features/reports/ReportTables";
import { ReportView } from "~/features/reports/ReportView";
import { getSite } from "~/features/settings/site.server";
import { pathOf } from "~/lib/http/paths";
import { loadFailure } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { Page } from "~/ui/Panel";
import type { Route } from "./+types/advertiser-report";
import { keepSecret } from "./secret.server";

export const middleware: Route.MiddlewareFunction[] = [keepSecret];

export async function loader({ url, params }: Route.LoaderArgs) {
  try {
    const { name, filter, campaign, periods } = await openLink(params.token, url.searchParams);
    const { status, report, errors } = await getReportOrErrors(filter);
    const heading = `${(await getSite()).name} · ${campaign ? "Kampanya" : "Reklam"} raporu`;
    const choices = { filter: { ...filter, ad: "", campaign: "" }, today: today(), errors };
    return data({ heading, name, campaign, periods, choices, report }, { status });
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
  loaderData: { heading, name, campaign, periods = [], choices, report },
  params,
}: Route.ComponentProps) {
  const download = report && (
    <ButtonLink
      to={
        pathOf("reportCsv", params.token) +
        changeSearch(
          "",
          campaign ? { period: periods.find(({ isChosen }) => isChosen)?.id } : { ...report.range },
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
          <ReportFilters {...choices} />
        )}
        <ReportView report={report} />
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
