import { db } from "~db/store";
import type { Row } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { changeOf, findItems, fromColumns, notFound, toColumns } from "~/features/items/items.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { newId } from "~/lib/runtime/random.server";
import { AD, type Ad, type AdFields } from "./ad";
import { CAMPAIGN, CAMPAIGN_MESSAGES } from "./campaigns/campaign";
import { bearsOnDelivery, judgeAfresh } from "./campaigns/judging.server";
import { endLinkIfHandedOn } from "./report-links.server";
import { parseAdChanges, parseNewAd } from "./schema.server";

const toAd = (row: Row<"ads">): Ad => ({
  _id: row.id,
  ...fromColumns(AD, row),
  impressions: row.impressions,
  clicks: row.clicks,
  apiImpressions: row.api_impressions,
  apiClicks: row.api_clicks,
  createdAt: new Date(row.created_at).toISOString(),
});

const selectAds = (reader = db) => reader.selectFrom("ads").selectAll().where("deleted_at", "is", null);

/** Newest first. */
export const listAds = async (reader = db) =>
  (await selectAds(reader).orderBy("seq", "desc").execute()).map(toAd);

/** Newest first. */
export const listAdsOf = async (campaignId: string, reader = db) =>
  (await selectAds(reader).where("campaign_id", "=", campaignId).orderBy("seq", "desc").execute()).map(toAd);

export async function getAd(id: string, reader = db) {
  return toAd(
    await selectAds(reader)
      .where("id", "=", id)
      .executeTakeFirstOrThrow(() => notFound(AD)),
  );
}

/** For history, which shows the campaign's name instead of its id. Throws if there is no such campaign. */
async function withCampaignName<Fields extends Partial<AdFields>>(reader: Writer, fields: Fields) {
  if (!fields.campaignId) return fields;
  const [campaign] = await findItems(CAMPAIGN, [fields.campaignId], reader);
  if (!campaign) throw fieldError("campaignId", CAMPAIGN_MESSAGES.notFound);
  return { ...fields, campaignId: campaign.name };
}

/** Adds the ad inside the caller's transaction. */
export async function insertAd({ writer, record }: Change, input: unknown) {
  const ad = parseNewAd(input);
  const row = { ...toColumns(AD, ad), id: newId(), created_at: Date.now() };
  record(changeOf(AD, "added", row, await withCampaignName(writer, ad)));
  await writer.insertInto("ads").values(row).execute();
  if (ad.campaignId) await judgeAfresh(writer, ad.campaignId);
  return getAd(row.id, writer);
}

export const createAd = (actor: Actor, input: unknown) =>
  change(actor, (transaction) => insertAd(transaction, input));

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export const changeAd = (actor: Actor, id: string, changesTo: (stored: Ad) => unknown) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const stored = await getAd(id, writer);
    const changes = parseAdChanges(stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return stored;
    await writer.updateTable("ads").set(toColumns(AD, changes)).where("id", "=", id).execute();
    const ad = { ...stored, ...changes };
    if (ad.campaignId && bearsOnDelivery(changes)) await judgeAfresh(writer, ad.campaignId);
    const to = await withCampaignName(writer, changes);
    const from = await withCampaignName(writer, stored);
    record(changeOf(AD, "changed", { id, name: changes.name ?? stored.name }, to, from));
    await endLinkIfHandedOn(transaction, stored, ad);
    return ad;
  });

export const updateAd = (actor: Actor, id: string, input: unknown) => changeAd(actor, id, () => input);

/** Without `to`, it flips the switch. */
export const toggleActive = (actor: Actor, id: string, to?: boolean) =>
  changeAd(actor, id, (ad) => ({ isActive: to ?? !ad.isActive }));

export const toggleSplash = (actor: Actor, id: string, to?: boolean) =>
  changeAd(actor, id, (ad) => {
    if (ad.adType !== "square") throw new AppError("invalid", "Yalnızca kare reklamlar splash olabilir");
    return { isSplash: to ?? !ad.isSplash };
  });
