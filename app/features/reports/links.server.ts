// What an advertiser's link shows.
import { db } from "~db/store";
import type { Campaign } from "~/features/ads/campaigns/campaign";
import { listCampaignsOfLink } from "~/features/ads/campaigns/campaigns.server";
import { deliveryByDay } from "~/features/ads/campaigns/earnings.server";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { AppError } from "~/lib/http/errors";
import { addDays, isDay, today } from "~/lib/input/days";
import { MAX_RANGE_DAYS, rangeOf, type Range } from "~/lib/input/range";
import { readFilter } from "./report";

/** A campaign's days so far, and any others on which it was counted before its dates were changed. */
async function rangeOfDelivery(campaign: Campaign) {
  const { from, to } = rangeOf(campaign);
  const counted = (await deliveryByDay(campaign._id)).map(({ day }) => day);
  const days = [from, to < today() ? to : today(), ...counted].sort();
  const last = days.at(-1) ?? from;
  const earliest = addDays(last, 1 - MAX_RANGE_DAYS);
  const first = from > today() && counted.length === 0 ? from : (days[0] ?? from);
  return { from: first < earliest ? earliest : first, to: last };
}

/** A day that is none stays as it is, for the report to refuse. */
const notBefore = (first: string, { from, to }: Range) => ({
  from: isDay(from) && from < first ? first : from,
  to: isDay(to) && to < first ? first : to,
});

/**
 * An ad for the chosen days, or one period of a campaign for all its days and without its price. Unless `period` names
 * another, that is the latest that has begun.
 */
export async function openLink(token: string, params: URLSearchParams) {
  const ad = await db
    .selectFrom("ads")
    .select(["id", "name", "shared_from"])
    .where("deleted_at", "is", null)
    .where("share_token", "=", token)
    .executeTakeFirst();
  if (ad)
    return {
      name: ad.name,
      filter: { ...notBefore(ad.shared_from, readFilter(params)), ad: ad.id, campaign: "" },
    };

  const periods = await listCampaignsOfLink(token);
  const chosen =
    periods.find(({ _id }) => _id === params.get("period")) ??
    periods.find(({ startsAt }) => Date.parse(startsAt) <= Date.now()) ??
    periods.at(-1);
  if (!chosen) throw new AppError("notFound", "Rapor bulunamadı");
  const campaign = await withProgress(chosen);
  return {
    name: campaign.name,
    filter: { ...(await rangeOfDelivery(campaign)), ad: "", campaign: campaign._id },
    periods: periods.map((period) => ({
      id: period._id,
      name: period.name,
      range: rangeOf(period),
      impressions: period.impressions,
      clicks: period.clicks,
      isChosen: period === chosen,
    })),
    campaign: {
      advertiser: campaign.advertiser,
      startsAt: campaign.startsAt,
      endsAt: campaign.endsAt,
      slots: campaign.slots,
      goalImpressions: campaign.goalImpressions,
      impressions: campaign.impressions,
      due: campaign.due,
      standing: campaign.standing,
      sharePercent: campaign.sharePercent,
      deliveredPercent: campaign.deliveredPercent,
      duePercent: campaign.duePercent,
      maxDailySplashes: campaign.maxDailySplashes,
    },
  };
}

export type Period = NonNullable<Awaited<ReturnType<typeof openLink>>["periods"]>[number];
