import { settings } from "~/lib/runtime/settings.server";
import { listMilestones } from "./milestones.server";
import { DEFAULT_SITE } from "./site";
import { getSite } from "./site.server";

/** Nothing, once it is done or dismissed. The request that asks shows whether there is a proxy. */
export async function getLaunchList({ origin, isForwarded }: { origin: string; isForwarded: boolean }) {
  const reached = await listMilestones();
  if (reached.includes("listDismissed")) return undefined;
  const { name, contactText } = await getSite();
  const isPublic = !/^https?:\/\/(localhost|[\d.]+|\[.*\])(:\d+)?$/.test(origin);
  const wrongSettings = [
    !settings.PUBLIC_URL &&
      `PUBLIC_URL=${isPublic ? origin.replace(/^http:/, isForwarded ? "https:" : "http:") : "https://siteniz.com"}`,
    isForwarded !== settings.TRUST_PROXY > 0 && `TRUST_PROXY=${Number(isForwarded)}`,
  ].filter((line) => line !== false);
  const done = {
    password: reached.includes("passwordChanged"),
    address: wrongSettings.length === 0,
    name: name !== DEFAULT_SITE.name && contactText !== "",
    links: reached.includes("linksChecked"),
    phone: reached.includes("playedOnPhone"),
    permission: reached.includes("permissionGiven"),
    backup: reached.includes("backupDownloaded"),
  };
  return Object.values(done).every(Boolean) ? undefined : { done, wrongSettings };
}

export type Launch = NonNullable<Awaited<ReturnType<typeof getLaunchList>>>;
