import { Link, useLocation } from "react-router";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import styles from "~/features/portal/frame/InfoPage.module.css";
import { PortalError } from "~/features/portal/frame/PortalError";
import { Teasers } from "~/features/portal/frame/Teasers";
import { loadPageList } from "~/features/portal/pages.server";
import { pageMeta } from "~/features/portal/portal";
import { findRedirect } from "~/features/portal/redirects.server";
import { Banner } from "~/features/portal/slots/PageAd";
import { MESSAGES } from "~/lib/http/messages";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";
import { cacheKeyOf } from "~/lib/http/sharing.server";
import type { Route } from "./+types/pages";
import { missing, pageData } from "./missing.server";

export async function loader({ request, url }: Route.LoaderArgs) {
  const after = url.searchParams.get("after") ?? "";
  const list = await pageData(loadPageList(after, cacheKeyOf(request)), MESSAGES.pageFailed);
  // If the list is empty and an old address has the same path, the 404 lets the front redirect that address.
  if (list.data.pages.length === 0 && (await findRedirect(new URL(pathOf("pages"), url))))
    throw await missing(MESSAGES.pageNotFound);
  return list;
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

export const meta: Route.MetaFunction = ({ matches, loaderData, location }) =>
  pageMeta(matches, {
    title: FIXED_PAGES.pages,
    description: "Slot oyunları ve demoları üzerine yazılar.",
    path: pathOf("pages") + (loaderData?.isFirst ? "" : location.search),
    noindex: !loaderData?.pages.length,
  });

export default function Pages({ loaderData: { pages, next, banner } }: Route.ComponentProps) {
  return (
    <>
      <Banner key={useLocation().key} showing={banner} />
      <InfoPage title={FIXED_PAGES.pages}>
        {pages.length === 0 && <p>Henüz yazı yok.</p>}
        <Teasers pages={pages} as="h2" />
        {next && (
          <Link to={`?after=${next}`} className={styles.older}>
            Daha Eski Yazılar
          </Link>
        )}
      </InfoPage>
    </>
  );
}

export function ErrorBoundary() {
  return <PortalError fallback={MESSAGES.pageFailed} />;
}
