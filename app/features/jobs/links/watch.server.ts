// The link checks that run by themselves.
import * as z from "zod";
import { kept } from "~db/store";
import { getAds, listRunningAds } from "~/features/ads/delivery.server";
import { troubledGames } from "~/features/games/admin/table.server";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { selectGames } from "~/features/games/games.server";
import { findMarks, selectFaults, storeMarks } from "~/features/links/marks.server";
import { listMilestones } from "~/features/settings/milestones.server";
import { getSite } from "~/features/settings/site.server";
import { serverState } from "~/features/state/state.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { DAY_MS, hourOf, isWithinLast, today } from "~/lib/input/days";
import { settings } from "~/lib/runtime/settings.server";
import { isUnderWay } from "../job";
import { jobProgress } from "../runner.server";
import { Audit, hasLocalCover, linksOfAd, linksOfGame, type Link } from "./audit.server";
import { getLastCheck, startLinkCheck } from "./check-links.server";

const NIGHT_HOURS = [3, 4, 5];
/** Under a week, so that the check stays at the start of its night. */
const CHECK_EVERY_MS = 6.5 * DAY_MS;
const PICTURES_EVERY_MS = 5 * 60_000;
/** At most this many a minute, so that a flood of reports causes no flood of requests. */
const REPORTED_AT_ONCE = 3;

/** These checks reach too few hosts to tell our own outage from theirs. A wrong mark goes with the next check. */
async function checkAll(site: URL, links: Link[]) {
  const audit = new Audit(site);
  await Promise.all(links.map((link) => audit.check(link)));
  await audit.finish({ trustsOwnNetwork: true });
}

/** By a reported game's id: the day on which it was last checked, and how many reports it had then. */
const reportedChecked = serverState(
  "reportedChecked",
  z.record(z.string(), z.object({ day: z.string(), reports: z.number() })),
);

/** Checks the games that have new reports, each at most once a day. */
async function checkReported(site: URL) {
  const checked = (await reportedChecked.get()) ?? {};
  const reported = await troubledGames("reported").select("title_key").execute();
  const games = reported
    .filter(({ id, reports }) => checked[id]?.day !== today() && checked[id]?.reports !== reports)
    .slice(0, REPORTED_AT_ONCE);
  if (games.length === 0) return;
  const ids = new Set(reported.map(({ id }) => id));
  const kept = Object.entries(checked).filter(([id, { day }]) => ids.has(id) || day === today());
  const added = games.map(({ id, reports }) => [id, { day: today(), reports }] as const);
  await reportedChecked.set(Object.fromEntries([...kept, ...added]));
  await checkAll(site, games.flatMap(linksOfGame));
}

/** The running ads of campaigns that have a price. */
export async function listPaidAds() {
  const { campaigns } = await getAds();
  return (await listRunningAds()).filter((ad) => campaigns.get(ad.campaignId ?? "")?.price);
}

/** Checks the pictures of paid ads, and every marked address of an ad, so that a mark goes soon after a repair. */
async function checkAds(site: URL) {
  const ads = await listRunningAds();
  const paid = await listPaidAds();
  const markOf = await findMarks(ads.flatMap(({ imageUrl, href }) => [imageUrl, href]));
  const links = ads.flatMap((ad) =>
    linksOfAd(ad).filter(
      ({ role, address }) => markOf(role, address) || (role === "picture" && paid.includes(ad)),
    ),
  );
  await checkAll(site, [...new Map(links.map((link) => [link.role + link.address, link])).values()]);
}

const lastPictureCheck = kept(() => ({ at: 0 }));

/** To be called every minute. Paid pictures are always watched; games only once the operator has checked them by hand. */
export async function watchLinks() {
  if (!(await getSite()).checksLinks) return;
  const last = await getLastCheck();
  const site = new URL(settings.PUBLIC_URL ?? last?.site ?? "http://localhost");
  if (!isWithinLast(PICTURES_EVERY_MS, lastPictureCheck().at)) {
    lastPictureCheck().at = Date.now();
    await checkAds(site);
  }
  if (!(last ?? settings.PUBLIC_URL) || !(await listMilestones()).includes("linksChecked")) return;
  await checkReported(site);
  const isDue = NIGHT_HOURS.includes(hourOf(Date.now())) && !isWithinLast(CHECK_EVERY_MS, last?.at ?? 0);
  if (isDue && !isUnderWay(jobProgress())) await startLinkCheck(site, { isGentle: true });
}

/** Removes the marks of pictures that a file on the server now replaces. */
export async function purgeMendedMarks() {
  const marks = await selectFaults().where("role", "in", ["picture", "inArticle"]).execute();
  if (marks.length === 0) return;
  const marked = selectFaults().clearSelect().select("address");
  const games = await selectGames()
    .select(["title_key", "cover_url"])
    .where("cover_url", "in", marked)
    .execute();
  const coversOf = (hasFile: boolean) =>
    new Set(games.filter((game) => hasLocalCover(game) === hasFile).map(({ cover_url }) => cover_url));
  const replaced = coversOf(true);
  const inUse = coversOf(false);
  const mended = marks.filter(
    ({ role, address }) =>
      (isOwnPicture(address) && fileOfOwnPicture(address)) ||
      (role === "picture" && replaced.has(address) && !inUse.has(address)),
  );
  await storeMarks(mended.map(({ role, address }) => ({ role, address })));
}
