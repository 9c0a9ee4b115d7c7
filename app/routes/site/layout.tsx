import { Outlet } from "react-router";
import type { Portal } from "~/features/site/portal";
import { getSite } from "~/features/site/site.server";
import { SiteFrame } from "~/features/site/SiteFrame";
import type { Route } from "./+types/layout";

export const links = () => [
  { rel: "manifest", href: "/manifest.webmanifest" },
  { rel: "apple-touch-icon", href: "/apple-touch-icon.png" },
];

export async function loader({ request }: Route.LoaderArgs): Promise<Portal> {
  const { name, logoUrl, wideWindows } = await getSite();
  return { site: { name, logoUrl, wideWindows }, origin: new URL(request.url).origin };
}

export const shouldRevalidate = () => false;

export default function PortalLayout({ loaderData }: Route.ComponentProps) {
  return (
    <SiteFrame site={loaderData.site}>
      <Outlet />
    </SiteFrame>
  );
}
