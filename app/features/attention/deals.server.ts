// The checks of campaigns, slots and ads.
import { db } from "~db/store";
import { PAGE_SLOTS, type Ad } from "~/features/ads/ad";
import {
  campaignStatusOf,
  formatLira,
  formatSlots,
  isOver,
  type Campaign,
} from "~/features/ads/campaigns/campaign";
import { listOpenRows, type CampaignRow } from "~/features/ads/campaigns/progress.server";
import { awaitsRenewal } from "~/features/ads/campaigns/renewals.server";
import { findDeadPictures, isFailing } from "~/features/ads/dead-pictures.server";
import { getAds, getLineup, listRunningAds } from "~/features/ads/delivery.server";
import { isSwitchedOn } from "~/features/ads/lineup";
import { listPaidAds } from "~/features/jobs/links/watch.server";
import { FAULT_WORDS } from "~/features/links/mark";
import { findMarks } from "~/features/links/marks.server";
import { getSite } from "~/features/settings/site.server";
import { campaignUrl, renewalUrl, SCREENS } from "~/lib/http/screens";
import { DAY_MS, dayOf, HOUR_MS, isWithinLast, today } from "~/lib/input/days";
import { formatDay, formatNumber, formatShare } from "~/lib/input/format";
import { lastDayOf } from "~/lib/input/range";
import { lineIf, type Concern } from "./concern";

const SOON_MS = 3 * DAY_MS;
/** A campaign that is heading for less of its goal than this will miss it. */
const ENOUGH_OF_GOAL = 0.97;
/** After this long, an empty slot is the operator's choice. */
const WARN_OF_EMPTY_FOR_MS = 60 * DAY_MS;

const isSoon = (instant: string) => Date.parse(instant) - Date.now() <= SOON_MS;
const inSentence = (text: string) => text.replace(/^./, (letter) => letter.toLocaleLowerCase("tr"));

function blocked({ _id, name, blocker, status, startsAt }: CampaignRow) {
  if (!blocker || !isSoon(startsAt)) return undefined;
  const isRunning = status === "running";
  const text = `"${name}" kampanyası ${isRunning ? "hiç gösterilmiyor" : "başlayınca gösterilemeyecek"}; ${inSentence(blocker)}.`;
  return lineIf(`hindered ${_id}`, isRunning ? "losing" : "coming", text, campaignUrl(_id));
}

function missesGoal({ _id, name, goalImpressions: goal, likelyEnd = Infinity }: CampaignRow) {
  if (!goal || likelyEnd >= ENOUGH_OF_GOAL * goal) return [];
  const text = `"${name}" kampanyası bu gidişle hedefinin ancak ${formatShare(likelyEnd, goal)} kadarına ulaşacak (${formatNumber(likelyEnd)} / ${formatNumber(goal)}).`;
  return lineIf(`short ${_id}`, "losing", text, campaignUrl(_id));
}

function endsWithoutSuccessor({ _id, name, endsAt, slots, status }: CampaignRow, all: CampaignRow[]) {
  const successors = all.filter(
    (next) =>
      !next.isPaused && next.endsAt > endsAt && Date.parse(next.startsAt) <= Date.parse(endsAt) + DAY_MS,
  );
  const left = slots.filter((slot) => !successors.some((next) => next.slots.includes(slot)));
  if (status !== "running" || !isSoon(endsAt) || left.length === 0) return [];
  const text = `"${name}" kampanyasının son günü ${formatDay(lastDayOf(endsAt))}; ardından şu alanlarda başka kampanya yok: ${formatSlots(left)}.`;
  return lineIf(`ending ${_id}`, "coming", text, campaignUrl(_id));
}

function paused({ _id, name, status, price, startsAt, endsAt }: CampaignRow) {
  const text = `Ücretli "${name}" kampanyası duraklatılmış duruyor; son günü ${formatDay(lastDayOf(endsAt))}.`;
  const isMissed = status === "paused" && Boolean(price) && isSoon(startsAt);
  return lineIf(`paused ${_id}`, "losing", isMissed && text, campaignUrl(_id));
}

async function toRenew(campaign: Campaign) {
  const { _id, name, advertiser, price, endsAt } = campaign;
  if (!price || Date.parse(endsAt) <= Date.now() || !(await awaitsRenewal(campaign))) return [];
  const text = `"${name}" kampanyasının (${formatLira(price)}) son günü ${formatDay(lastDayOf(endsAt))}; ${advertiser} ile yenilemeyi konuşun.`;
  return lineIf(`renewal ${_id}`, "coming", text, renewalUrl(_id));
}

export async function campaigns() {
  const rows = await listOpenRows();
  // One that has reached its goal early is still to be renewed.
  const all = [...(await getAds()).campaigns.values()];
  const renewals = (await Promise.all(all.map(toRenew))).flat();
  const others = rows.flatMap((row) => [
    ...paused(row),
    ...(blocked(row) ?? missesGoal(row)),
    ...(renewals.some(({ key }) => key === `renewal ${row._id}`) ? [] : endsWithoutSuccessor(row, rows)),
  ]);
  return [...others, ...renewals];
}

export async function emptySlots() {
  const { campaigns } = await getAds();
  const { runs } = await getLineup();
  const site = await getSite();
  const filled = new Set([...runs.values()].map(({ slot }) => slot));
  const now = Date.now();
  const statuses = [...campaigns.values()]
    .filter(
      ({ endsAt }) => Date.parse(endsAt) > now || isWithinLast(WARN_OF_EMPTY_FOR_MS, Date.parse(endsAt)),
    )
    .map((campaign) => ({ ...campaign, status: campaignStatusOf(campaign, now) }));
  const empty = PAGE_SLOTS.filter((slot) => {
    const there = statuses.filter(({ slots }) => slots.includes(slot));
    // A running campaign that shows nothing has a line of its own.
    if (!isSwitchedOn(slot, site) || filled.has(slot) || there.some(({ status }) => status === "running"))
      return false;
    return there.some(({ status, impressions }) => impressions > 0 && isOver(status));
  });
  if (empty.length === 0) return [];
  const where =
    empty.length > 1
      ? `şu alanlarda hiç reklam yok: ${formatSlots(empty)}`
      : `${formatSlots(empty)} alanında hiç reklam yok`;
  const text = `Son kampanyası bittiğinden beri ${where}.`;
  return lineIf(`empty ${empty.join()}`, "losing", text, SCREENS.campaigns.path);
}

/** A paid ad's picture is likely dead if our checks have failed for this long and nobody has seen it today. */
const WARN_OF_DOUBT_AFTER_MS = HOUR_MS;

/** Early in a day nobody may have come yet, so yesterday counts too for this long. */
const QUIET_NIGHT_MS = 8 * HOUR_MS;

const wasSeenLately = (id: string) =>
  db
    .selectFrom("ad_days")
    .select("day")
    .where("day", "in", [today(), dayOf(Date.now() - QUIET_NIGHT_MS)])
    .where("ad_id", "=", id)
    .executeTakeFirst();

/** A paid ad's dead picture is urgent, so it has the level "stopped". */
export async function deadAds(): Promise<Concern[]> {
  const ads = await listRunningAds();
  const paid = await listPaidAds();
  const markOf = await findMarks(
    ads.flatMap(({ imageUrl, href }) => [imageUrl, href]),
    { withDoubts: true },
  );
  const isDead = await findDeadPictures(ads);
  // Such a campaign has a line of its own.
  const isCampaignFailing = ({ campaignId }: Ad) =>
    campaignId && ads.every((ad) => ad.campaignId !== campaignId || isFailing(ad));
  const { campaigns } = await getAds();
  const lines: Concern[] = [];
  for (const ad of ads) {
    // Uploaded pictures are named after their files, so many campaigns have a "320x50".
    const campaign = campaigns.get(ad.campaignId ?? "");
    const whose = campaign ? ` ("${campaign.name}" kampanyası)` : "";
    const isPaid = paid.includes(ad);
    const picture = markOf("picture", ad.imageUrl);
    const target = markOf("target", ad.href);
    const add = (key: string, level: Concern["level"], what: string) =>
      lines.push({
        key: `${key} ${ad._id}`,
        level: isPaid ? level : "broken",
        text: `"${ad.name}" reklamının ${what}${whose}.`,
        to: `${SCREENS.dashboard.path}/campaigns/edit/${ad._id}`,
        about: "campaigns",
      });
    if (picture && picture.fault !== "doubt" && isDead(ad))
      add("picture", "stopped", `resmi ${FAULT_WORDS[picture.fault]}`);
    else if (
      picture?.fault === "doubt" &&
      isPaid &&
      (isFailing(ad) ||
        (Date.now() - picture.checked_at >= WARN_OF_DOUBT_AFTER_MS && !(await wasSeenLately(ad._id))))
    )
      add("picture", "stopped", "resmine ulaşılamıyor ve gösterimi olmuyor");
    else if (isFailing(ad) && !isCampaignFailing(ad))
      add("picture", "losing", "resmi ziyaretçilerde açılmıyor");
    else if (target && target.fault !== "doubt")
      add("target", "losing", `hedef adresi ${FAULT_WORDS[target.fault]}`);
  }
  return lines;
}
