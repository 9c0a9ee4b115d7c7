import { useLocation } from "react-router";
import { InfoPage, PreviewNote } from "~/features/portal/frame/InfoPage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { SomePages } from "~/features/portal/frame/Teasers";
import { TileSection } from "~/features/portal/grid/GameTile";
import { PageArticle } from "~/features/portal/PageArticle";
import { loadOwnPage } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { Banner } from "~/features/portal/slots/PageAd";
import { MESSAGES } from "~/lib/http/messages";
import type { Route } from "./+types/page";
import { pageData, withPreview } from "./missing.server";

export const loader = ({ request, params }: Route.LoaderArgs) =>
  pageData(
    withPreview(request, (asker) => loadOwnPage(params.id, asker)),
    MESSAGES.pageFailed,
  );

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData }) =>
  loaderData ? pageMeta(matches, loaderData.result) : [];

export default function Page({ loaderData }: Route.ComponentProps) {
  const { title, day, article, banner, isPreview, otherPages, games } = loaderData;
  return (
    <>
      {isPreview && <PreviewNote />}
      <Banner key={useLocation().key} showing={banner} />
      <InfoPage title={title}>
        {day && <small>{day}</small>}
        <PageArticle article={article} />
      </InfoPage>
      <SomePages title="Diğer Yazılar" pages={otherPages} />
      <TileSection title="Bir Oyun Deneyin" tiles={games} />
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={MESSAGES.pageFailed} />;
}
