import { Outlet } from "react-router";
import { getShownPages } from "~/features/pages/pages.server";
import { SiteFrame } from "~/features/portal/frame/SiteFrame";
import type { Portal } from "~/features/portal/portal";
import { iconPathOf } from "~/features/settings/brand.server";
import { getSite } from "~/features/settings/site.server";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";
import type { Route } from "./+types/layout";

export const links = () => [{ rel: "manifest", href: pathOf("manifest") }];

export async function loader({ request }: Route.LoaderArgs): Promise<Portal> {
  const site = await getSite();
  const { name, logoUrl, wideWindows } = site;
  const pages = [...(await getShownPages()).values()];
  const links = pages
    .filter((page) => page.in_footer)
    .map(({ id, title }) => ({ path: pathOf("page", id), title }));
  if (pages.length > 0) links.push({ path: pathOf("pages"), title: FIXED_PAGES.pages });
  return {
    links: links.reverse(),
    site: { name, logoUrl, wideWindows },
    picture: iconPathOf(site, 512),
    origin: new URL(request.url).origin,
  };
}

export const shouldRevalidate = () => false;

export default function PortalLayout({ loaderData }: Route.ComponentProps) {
  return (
    <SiteFrame site={loaderData.site} links={loaderData.links}>
      <Outlet />
    </SiteFrame>
  );
}
