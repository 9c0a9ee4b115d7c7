import { data, useLocation } from "react-router";
import { Article } from "~/features/articles/Article";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { orStay } from "~/features/portal/network";
import { loadOwnPage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { Banner } from "~/features/portal/slots/PageAd";
import { MESSAGES } from "~/lib/http/messages";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";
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

export const meta: Route.MetaFunction = ({ matches, loaderData, params }) => {
  if (!loaderData) return [];
  const { title, result, createdAt, updatedAt } = loaderData;
  const path = pathOf("page", params.id);
  return pageMeta(matches, {
    ...result,
    path,
    trail: [
      { name: FIXED_PAGES.pages, path: pathOf("pages") },
      { name: title, path },
    ],
    subject: { "@type": "Article", headline: title, datePublished: createdAt, dateModified: updatedAt },
  });
};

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
