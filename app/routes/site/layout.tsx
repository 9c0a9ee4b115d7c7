import { Outlet, useRouteLoaderData } from "react-router";
import { getShownPages } from "~/features/pages/pages.server";
import { SiteFrame } from "~/features/portal/frame/SiteFrame";
import { keepPage } from "~/features/portal/network";
import { ADVERTISE_PAGE, type Portal } from "~/features/portal/portal";
import { iconPathOf, SITE_CARD } from "~/features/settings/brand.server";
import { SITE_LABELS, SOCIAL_NAMES } from "~/features/settings/site";
import { getSite } from "~/features/settings/site.server";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";
import { pageBefore } from "~/lib/http/sharing.server";
import type { Route } from "./+types/layout";

export const links = () => [
  { rel: "manifest", href: pathOf("manifest") },
  { rel: "alternate", type: "application/rss+xml", href: pathOf("feed") },
];

export async function loader({ request }: Route.LoaderArgs): Promise<Portal> {
  const site = await getSite();
  const { name, logoUrl, wideWindows, hasAdvertisePage } = site;
  const pages = [...(await getShownPages()).values()];
  const links = pages
    .filter((page) => page.in_footer)
    .map(({ id, title }) => ({ path: pathOf("page", id), title }));
  if (pages.length > 0) links.push({ path: pathOf("pages"), title: FIXED_PAGES.pages });
  const { origin, pathname } = new URL(request.url);
  const { headers } = request;
  return {
    links: [...links.reverse(), ...(hasAdvertisePage ? [ADVERTISE_PAGE] : [])],
    hasAdvertisePage,
    accounts: SOCIAL_NAMES.flatMap((name) =>
      site[name] ? { href: site[name], title: SITE_LABELS[name] } : [],
    ),
    cameFrom: pageBefore(origin, pathname, headers.get("Referer"), headers.get("Accept")),
    site: { name, logoUrl, wideWindows },
    picture: iconPathOf(site, SITE_CARD),
    origin,
  };
}

export const clientMiddleware: Route.ClientMiddlewareFunction[] = [keepPage];

export const shouldRevalidate = () => false;

export default function PortalLayout({ loaderData }: Route.ComponentProps) {
  // That page opens in any window, in a frame of its own. While it is unpublished, it is the portal's usual 404.
  if (useRouteLoaderData("advertise")) return <Outlet />;
  return (
    <SiteFrame {...loaderData}>
      <Outlet />
    </SiteFrame>
  );
}
