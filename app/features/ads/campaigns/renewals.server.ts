import { groupBy } from "~/lib/group-by";
import { DAY_MS } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { getAds } from "../delivery.server";
import type { Campaign } from "./campaign";

const RENEW_BEFORE_MS = 7 * DAY_MS;

/** Each advertiser's campaigns, under the folded name. */
const getByAdvertiser = cached(getAds, ({ campaigns }) =>
  groupBy(campaigns.values(), ({ advertiser }) => fold(advertiser)),
);

/** Whether it has ended or is in its last week, and its advertiser has no later campaign. */
export async function awaitsRenewal({ advertiser, startsAt, endsAt }: Campaign) {
  if (Date.parse(endsAt) - Date.now() > RENEW_BEFORE_MS || Date.parse(startsAt) > Date.now()) return false;
  return !(await getByAdvertiser()).get(fold(advertiser))?.some((next) => next.endsAt > endsAt);
}
