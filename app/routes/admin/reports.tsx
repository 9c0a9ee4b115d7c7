import { data } from "react-router";
import { listReportedAds, listReportedCampaigns } from "~/features/reports/ad-counts.server";
import { readFilter, REPORTS_PATH } from "~/features/reports/report";
import { getReportOrErrors } from "~/features/reports/report.server";
import { ReportFilters } from "~/features/reports/ReportFilters";
import { ReportView } from "~/features/reports/ReportView";
import { today } from "~/lib/days";
import { pathOf } from "~/lib/paths";
import { changeSearch } from "~/lib/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { ButtonLink } from "~/ui/Button";
import { Screen } from "~/ui/Panel";
import { panelMeta } from "~/ui/panel/panel";
import type { Route } from "./+types/reports";

const TITLE = "Raporlar";

export const meta = () => panelMeta(TITLE);

export async function loader({ request }: Route.LoaderArgs) {
  const filter = readFilter(new URL(request.url).searchParams, today());
  const { status, report, errors } = await getReportOrErrors(filter);
  const ads = (await listReportedAds()).sort(
    (a, b) => Number(a.isDeleted) - Number(b.isDeleted) || a.name.localeCompare(b.name, "tr"),
  );
  return data(
    { filter, today: today(), ads, campaigns: await listReportedCampaigns(), report, errors },
    { status },
  );
}

export default function Reports({ loaderData: { report, ...choices } }: Route.ComponentProps) {
  const download = (label: string, table?: string) => (
    <ButtonLink
      to={`${REPORTS_PATH}.csv${changeSearch("", { ...choices.filter, table })}`}
      reloadDocument
      tone={table ? "quiet" : "plain"}
      icon={ADMIN_ICONS.download}
    >
      {label}
    </ButtonLink>
  );
  return (
    <Screen title={TITLE} actions={report && download("CSV İndir")}>
      <ReportFilters {...choices} />
      <ReportView
        report={report}
        rulesPath={pathOf("countingRules")}
        downloads={{ days: download("Günleri İndir", "days"), games: download("Tüm Liste", "games") }}
      />
    </Screen>
  );
}
