import { useLocation } from "react-router";
import { Article } from "~/features/articles/Article";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { loadOwnPage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { Banner } from "~/features/portal/slots/PageAd";
import { MESSAGES } from "~/lib/http/messages";
import { cacheKeyOf } from "~/lib/http/sharing.server";
import type { Route } from "./+types/page";
import { pageData } from "./missing.server";

export const loader = ({ request, params }: Route.LoaderArgs) =>
  pageData(loadOwnPage(params.id, cacheKeyOf(request)), MESSAGES.pageFailed);

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData }) =>
  loaderData ? pageMeta(matches, loaderData.result) : [];

export default function Page({ loaderData: { title, article, banner } }: Route.ComponentProps) {
  return (
    <>
      <Banner key={useLocation().key} showing={banner} />
      <InfoPage title={title}>
        <Article html={article} />
      </InfoPage>
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={MESSAGES.pageFailed} />;
}
