import { db } from "~db/store";
import { AD } from "~/features/ads/ad";
import { CAMPAIGN, type Campaign } from "~/features/ads/campaigns/campaign";
import { getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { deliveryByDay } from "~/features/ads/campaigns/earnings.server";
import { withProgress } from "~/features/ads/campaigns/progress.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { notFound } from "~/features/items/items.server";
import { AppError } from "~/lib/http/errors";
import { addDays, today } from "~/lib/input/days";
import { MAX_RANGE_DAYS, rangeOf, type Range } from "~/lib/input/range";
import { newToken } from "~/lib/runtime/random.server";

const TABLES = { ad: "ads", campaign: "campaigns" } as const;

/** What an advertiser's link shows. */
export interface Linked {
  kind: keyof typeof TABLES;
  id: string;
}

const selectLinks = (kind: Linked["kind"], reader = db) =>
  reader
    .selectFrom(TABLES[kind])
    .select(["id", "name", "share_token as token"])
    .where("deleted_at", "is", null);

/** The ad's or campaign's name, and the token of its link if it has one. */
export const findLink = ({ kind, id }: Linked, reader = db) =>
  selectLinks(kind, reader).where("id", "=", id).executeTakeFirst();

/** A form that is sent twice doesn't end the link that it has just made. */
export const setLink = (actor: Actor, linked: Linked, isWanted: boolean) =>
  change(actor, async ({ writer, record }) => {
    const found = await findLink(linked, writer);
    if (!found) throw notFound(linked.kind === "ad" ? AD : CAMPAIGN);
    if (Boolean(found.token) === isWanted) return;
    await writer
      .updateTable(TABLES[linked.kind])
      .set({ share_token: isWanted ? newToken() : null })
      .where("id", "=", linked.id)
      .execute();
    if (found.token)
      await writer.insertInto("revocations").orIgnore().values({ revoked: found.token }).execute();
    record({
      ...linked,
      name: found.name,
      action: isWanted ? "link created" : "link revoked",
      invalidates: [],
    });
  });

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

/** What an advertiser's token shows: an ad for the chosen days, or a campaign for all its days and without its price. */
export async function openLink(token: string, range: Range) {
  const holderIn = (kind: Linked["kind"]) =>
    selectLinks(kind).where("share_token", "=", token).executeTakeFirst();
  const ad = await holderIn("ad");
  if (ad) return { name: ad.name, filter: { from: range.from, to: range.to, ad: ad.id, campaign: "" } };

  const holder = await holderIn("campaign");
  if (!holder) throw new AppError("notFound", "Rapor bulunamadı");
  const campaign = await withProgress(await getCampaign(holder.id));
  return {
    name: campaign.name,
    filter: { ...(await rangeOfDelivery(campaign)), ad: "", campaign: holder.id },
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
    },
  };
}
