import { pathOf } from "~/lib/http/paths";
import { settings } from "~/lib/runtime/settings.server";
import { listMilestones } from "./milestones.server";
import { DEFAULT_SITE } from "./site";
import { getSite } from "./site.server";

interface Known {
  origin: string;
  isForwarded: boolean;
  hasSecondStep: boolean;
  hasBackupInBucket: boolean;
}

/** The launch checklist, or undefined once it is done or dismissed. */
export async function getLaunchList({ origin, isForwarded, hasSecondStep, hasBackupInBucket }: Known) {
  const reached = await listMilestones();
  if (reached.includes("listDismissed")) return undefined;
  const { name, contactText, wideWindows } = await getSite();
  const isPublic = !/^https?:\/\/(localhost|[\d.]+|\[.*\])(:\d+)?$/.test(origin);
  const wrongSettings = [
    !settings.PUBLIC_URL &&
      isPublic &&
      `PUBLIC_URL=${origin.replace(/^http:/, isForwarded ? "https:" : "http:")}`,
    isForwarded !== settings.TRUST_PROXY > 0 && `TRUST_PROXY=${Number(isForwarded)}`,
  ].filter((line) => line !== false);
  const done = {
    password: reached.includes("passwordChanged"),
    secondStep: hasSecondStep,
    address: settings.PUBLIC_URL !== undefined && wrongSettings.length === 0,
    name: name !== DEFAULT_SITE.name && contactText !== "",
    wideWindows: reached.includes("wideWindowsChosen") || wideWindows !== DEFAULT_SITE.wideWindows,
    links: reached.includes("linksChecked"),
    phone: reached.includes("playedOnPhone"),
    permission: reached.includes("permissionGiven"),
    searchConsole: reached.includes("sitemapSent"),
    bucket: hasBackupInBucket,
  };
  return Object.values(done).every(Boolean)
    ? undefined
    : {
        done,
        wrongSettings,
        needsDomain: !settings.PUBLIC_URL && !isPublic,
        sitemap: origin + pathOf("sitemap"),
      };
}

export type Launch = NonNullable<Awaited<ReturnType<typeof getLaunchList>>>;
