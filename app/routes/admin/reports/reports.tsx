import { data } from "react-router";
import { listReportedAds, listReportedCampaigns } from "~/features/reports/ad-counts.server";
import { countTurnedAway } from "~/features/reports/audience.server";
import { AudienceCards } from "~/features/reports/AudienceCards";
import { readFilter } from "~/features/reports/report";
import { getPeriodBefore, getReportOrErrors } from "~/features/reports/report.server";
import { ReportFilters } from "~/features/reports/ReportFilters";
import { ReportView } from "~/features/reports/ReportView";
import { DOWNLOADS } from "~/lib/http/screens";
import { changeSearch } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/reports";
import { loadAudience } from "./audience.server";

export async function loader({ request }: Route.LoaderArgs) {
  const filter = readFilter(new URL(request.url).searchParams);
  const { status, report, errors } = await getReportOrErrors(filter);
  const ads = (await listReportedAds()).sort(
    (a, b) => Number(a.isDeleted) - Number(b.isDeleted) || a.name.localeCompare(b.name, "tr"),
  );
  const choices = { filter, today: today(), ads, campaigns: await listReportedCampaigns(), errors };
  const before = report && (await getPeriodBefore(filter, report));
  const site = report?.site &&
    before && {
      audience: await loadAudience(filter),
      turnedAway: { now: await countTurnedAway(filter), before: await countTurnedAway(before.range) },
    };
  return data({ choices, report, before, ...site }, { status });
}

export default function Reports({
  loaderData: { choices, report, before, audience, turnedAway },
}: Route.ComponentProps) {
  const csvOf = (table?: string) =>
    DOWNLOADS.reportsCsv.path + changeSearch("", { ...choices.filter, table });
  const download = (label: string, table?: string) => (
    <ButtonLink to={csvOf(table)} reloadDocument tone={table ? "quiet" : "plain"} icon={ADMIN_ICONS.download}>
      {label}
    </ButtonLink>
  );
  return (
    <Screen actions={report && download("CSV İndir")}>
      <ReportFilters {...choices} />
      <ReportView
        report={report}
        before={before}
        turnedAway={turnedAway}
        downloads={{ days: download("Tabloyu İndir", "days"), games: download("Tüm Liste", "games") }}
      >
        {audience && <AudienceCards audience={audience} csvOf={csvOf} />}
      </ReportView>
    </Screen>
  );
}
