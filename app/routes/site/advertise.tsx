import { loadAdvertisePage } from "~/features/portal/advertise/advertise.server";
import { AdvertisePage } from "~/features/portal/advertise/AdvertisePage";
import { PortalError } from "~/features/portal/frame/PortalError";
import { ADVERTISE_PAGE, pageMeta } from "~/features/portal/portal";
import { MESSAGES } from "~/lib/http/messages";
import type { Route } from "./+types/advertise";
import { missing, pageData } from "./missing.server";

export const loader = () => pageData(loadAdvertisePage(), MESSAGES.pageFailed);

/** The router's 405 would tell an unpublished page from any other unknown address. */
export async function action() {
  throw await missing(MESSAGES.pageNotFound);
}

export const headers: Route.HeadersFunction = ({ loaderHeaders }) => loaderHeaders;

const DESCRIPTION = "Ziyaretçi sayılarımız, reklam alanlarımız ve bu ay ile gelecek ayın boş yerleri.";

export const meta: Route.MetaFunction = ({ matches, loaderData }) =>
  loaderData ? pageMeta(matches, { ...ADVERTISE_PAGE, description: DESCRIPTION }) : [];

export default function Advertise({ loaderData }: Route.ComponentProps) {
  return <AdvertisePage page={loaderData} />;
}

export function ErrorBoundary() {
  return <PortalError fallback={MESSAGES.pageFailed} />;
}
