import { data, useLocation } from "react-router";
import { Article } from "~/features/articles/Article";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { orStay } from "~/features/portal/network";
import { loadOwnPage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { Banner } from "~/features/portal/slots/PageAd";
import { MESSAGES } from "~/lib/http/messages";
import { copyAskedBy } from "~/lib/http/sharing.server";
import type { Route } from "./+types/page";
import { missingOr } from "./missing.server";

export async function loader({ request, params }: Route.LoaderArgs) {
  const { page, headers } = await loadOwnPage(params.id, copyAskedBy(request)).catch(
    missingOr(MESSAGES.pageFailed),
  );
  return data(page, { headers });
}

export const clientLoader = ({ request, serverLoader }: Route.ClientLoaderArgs) =>
  orStay(serverLoader(), request);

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
