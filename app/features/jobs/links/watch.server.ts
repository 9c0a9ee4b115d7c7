// The checks that nobody starts.
import { getAds, getLineup } from "~/features/ads/delivery.server";
import { troubledGames } from "~/features/games/admin/table.server";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { selectGames } from "~/features/games/games.server";
import { selectFaults, storeMarks } from "~/features/links/marks.server";
import { readNote, storeNote } from "~/features/notes/notes.server";
import { listMilestones } from "~/features/settings/milestones.server";
import { getSite } from "~/features/settings/site.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { DAY_MS, hourOf, isWithinLast, today } from "~/lib/input/days";
import { settings } from "~/lib/runtime/settings.server";
import { isUnderWay } from "../job";
import { jobProgress } from "../runner.server";
import { Audit, hasLocalCover, linksOfGame, type Link } from "./audit.server";
import { getLastCheck, startLinkCheck } from "./check-links.server";

const NIGHT_HOURS = [3, 4, 5];
/** Under a week, so that the check stays at the start of its night. */
const CHECK_EVERY_MS = 6.5 * DAY_MS;
const PICTURES_EVERY_MS = 5 * 60_000;
/** With so many in a minute, a flood of reports is no flood of requests. */
const REPORTED_AT_ONCE = 3;

async function checkAll(site: URL, links: Link[]) {
  const audit = new Audit(site);
  await Promise.all(links.map((link) => audit.check(link)));
  await audit.finish();
}

async function checkReported(site: URL) {
  const noted = await readNote<{ day: string; ids: string[] }>("reportedChecked");
  const ids = noted?.day === today() ? noted.ids : [];
  const reported = await troubledGames("reported").select("title_key").execute();
  const games = reported.filter(({ id }) => !ids.includes(id)).slice(0, REPORTED_AT_ONCE);
  if (games.length === 0) return;
  await storeNote("reportedChecked", { day: today(), ids: [...ids, ...games.map(({ id }) => id)] });
  await checkAll(site, games.flatMap(linksOfGame));
}

/** The running ads of campaigns that have a price. */
export async function listPaidAds() {
  const [{ campaigns }, { runs }] = [await getAds(), await getLineup()];
  return [...new Set([...runs.values()].map(({ ad }) => ad))].filter(
    (ad) => campaigns.get(ad.campaignId ?? "")?.price,
  );
}

let picturesCheckedAt = 0;

/** To be called every minute. Paid pictures are always watched; games only once the operator has checked them by hand. */
export async function watchLinks() {
  if (!(await getSite()).checksLinks) return;
  const last = await getLastCheck();
  const site = new URL(settings.PUBLIC_URL ?? last?.site ?? "http://localhost");
  if (!isWithinLast(PICTURES_EVERY_MS, picturesCheckedAt)) {
    picturesCheckedAt = Date.now();
    const addresses = new Set((await listPaidAds()).map(({ imageUrl }) => imageUrl));
    await checkAll(
      site,
      [...addresses].map((address) => ({ what: "", role: "picture", address })),
    );
  }
  if (!(last ?? settings.PUBLIC_URL) || !(await listMilestones()).includes("linksChecked")) return;
  await checkReported(site);
  const isDue = NIGHT_HOURS.includes(hourOf(Date.now())) && !isWithinLast(CHECK_EVERY_MS, last?.at ?? 0);
  if (isDue && !isUnderWay(jobProgress())) await startLinkCheck(site, { isGentle: true });
}

/** A file on the server mends a picture without a change to its address. */
export async function forgetMendedMarks() {
  const marks = await selectFaults().where("role", "in", ["picture", "inArticle"]).execute();
  if (marks.length === 0) return;
  const marked = selectFaults().clearSelect().select("address");
  const games = await selectGames()
    .select(["title_key", "cover_url"])
    .where("cover_url", "in", marked)
    .execute();
  const coversOf = (hasFile: boolean) =>
    new Set(games.filter((game) => hasLocalCover(game) === hasFile).map(({ cover_url }) => cover_url));
  const [replaced, inUse] = [coversOf(true), coversOf(false)];
  const mended = marks.filter(
    ({ role, address }) =>
      (isOwnPicture(address) && fileOfOwnPicture(address)) ||
      (role === "picture" && replaced.has(address) && !inUse.has(address)),
  );
  await storeMarks(mended.map(({ role, address }) => ({ role, address })));
}
