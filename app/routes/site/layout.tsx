import { Outlet } from "react-router";
import { SiteFrame } from "~/features/portal/frame/SiteFrame";
import type { Portal } from "~/features/portal/portal";
import { iconPathOf } from "~/features/settings/brand.server";
import { getSite } from "~/features/settings/site.server";
import { pathOf } from "~/lib/http/paths";
import type { Route } from "./+types/layout";

export const links = () => [{ rel: "manifest", href: pathOf("manifest") }];

export async function loader({ request }: Route.LoaderArgs): Promise<Portal> {
  const site = await getSite();
  const { name, logoUrl, wideWindows } = site;
  return {
    site: { name, logoUrl, wideWindows },
    picture: iconPathOf(site, 512),
    origin: new URL(request.url).origin,
  };
}

export const shouldRevalidate = () => false;

export default function PortalLayout({ loaderData }: Route.ComponentProps) {
  return (
    <SiteFrame site={loaderData.site}>
      <Outlet />
    </SiteFrame>
  );
}
