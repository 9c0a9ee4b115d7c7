import type { ReactNode } from "react";
import { data } from "react-router";
import { getLinkedAd } from "~/features/reports/links.server";
import { readFilter } from "~/features/reports/report";
import { getReportOrErrors } from "~/features/reports/report.server";
import { ReportFilters } from "~/features/reports/ReportFilters";
import { ReportView } from "~/features/reports/ReportView";
import { getSite } from "~/features/settings/site.server";
import { today } from "~/lib/days";
import { loadFailure } from "~/lib/refusal.server";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { Panel, Screen } from "~/ui/Panel";
import type { Route } from "./+types/advertiser-report";
import styles from "./advertiser-report.module.css";

/** The panel's look without its sidebar, at any window width. */
function AdvertiserFrame({ heading, children }: { heading?: string; children: ReactNode }) {
  return (
    <Panel>
      <main className={styles.main}>
        {heading && <p className={styles.heading}>{heading}</p>}
        {children}
      </main>
    </Panel>
  );
}

// The address is the secret, so no search engine, cache or other site may get to know it.
export const middleware: Route.MiddlewareFunction[] = [
  async (_, next) => {
    const response = await next();
    response.headers.set("Cache-Control", "no-store");
    response.headers.set("X-Robots-Tag", "noindex, nofollow");
    response.headers.set("Referrer-Policy", "no-referrer");
    return response;
  },
];

export async function loader({ request, params }: Route.LoaderArgs) {
  try {
    const { id, name } = await getLinkedAd(params.token);
    const { from, to } = readFilter(new URL(request.url).searchParams, today());
    const { status, report, errors } = await getReportOrErrors({ from, to, ad: id });
    const heading = `${(await getSite()).name} · Reklam raporu`;
    return data({ heading, name, filter: { from, to, ad: "" }, today: today(), report, errors }, { status });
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
  loaderData: { heading, name, report, ...choices },
}: Route.ComponentProps) {
  return (
    <AdvertiserFrame heading={heading}>
      <Screen title={name}>
        <ReportFilters {...choices} />
        <ReportView report={report} />
      </Screen>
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
