import type { Selectable } from "kysely";
import { db } from "~db/connection";
import { toFlag, type AdsTable, type Whole } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import type { Action, Actor } from "~/features/history/history";
import { putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { newId } from "~/lib/runtime/random.server";
import { type Ad } from "./ad";
import { AD_MESSAGES } from "./messages";
import { CAMPAIGN_MESSAGES } from "./campaigns/campaign";
import { parseAdChanges, parseNewAd, type AdFields } from "./schema.server";

export const adNotFound = () => new AppError("notFound", AD_MESSAGES.notFound);

const toIso = (instant: number | null) => (instant === null ? null : new Date(instant).toISOString());
export const toInstant = (iso?: string | null) => (typeof iso === "string" ? Date.parse(iso) : iso);

const toAd = (row: Selectable<AdsTable>): Ad => ({
  _id: row.id,
  name: row.name,
  href: row.href,
  imageUrl: row.image_url,
  adType: row.ad_type,
  isActive: Boolean(row.is_active),
  isSplash: Boolean(row.is_splash),
  isInGrid: Boolean(row.is_in_grid),
  startsAt: toIso(row.starts_at),
  endsAt: toIso(row.ends_at),
  weight: row.weight,
  maxImpressions: row.max_impressions,
  campaignId: row.campaign_id,
  impressions: row.impressions,
  clicks: row.clicks,
  apiImpressions: row.api_impressions,
  apiClicks: row.api_clicks,
  createdAt: new Date(row.created_at).toISOString(),
});

/** A field that isn't given has no value here, and an update leaves its column alone. */
const toColumns = (ad: Partial<AdFields>) => ({
  name: ad.name,
  href: ad.href,
  image_url: ad.imageUrl,
  ad_type: ad.adType,
  is_active: toFlag(ad.isActive),
  is_splash: toFlag(ad.isSplash),
  is_in_grid: toFlag(ad.isInGrid),
  starts_at: toInstant(ad.startsAt),
  ends_at: toInstant(ad.endsAt),
  weight: ad.weight,
  max_impressions: ad.maxImpressions,
  campaign_id: ad.campaignId,
});

const selectAds = (reader = db) => reader.selectFrom("ads").selectAll().where("deleted_at", "is", null);

/** Newest first. */
export const listAds = async (reader = db) =>
  (await selectAds(reader).orderBy("seq", "desc").execute()).map(toAd);

export async function getAd(id: string, reader = db) {
  return toAd(await selectAds(reader).where("id", "=", id).executeTakeFirstOrThrow(adNotFound));
}

/** What history and the caches are told of an ad. */
export function adItem(action: Action, id: string, name: string, to?: object, from?: object): ChangedItem {
  return { kind: "ad", id, name, action, to, from, invalidates: ["ads", "draws"] };
}

/** The fields as history shows them: with the campaign's name in the place of its id. It must be one that exists. */
async function withCampaignName<Fields extends Partial<AdFields>>(reader: Writer, fields: Fields) {
  if (!fields.campaignId) return fields;
  const { name } = await reader
    .selectFrom("campaigns")
    .select("name")
    .where("id", "=", fields.campaignId)
    .where("deleted_at", "is", null)
    .executeTakeFirstOrThrow(() => fieldError("campaignId", CAMPAIGN_MESSAGES.notFound));
  return { ...fields, campaignId: name };
}

/** For a caller's own change. */
export async function insertAd({ writer, record }: Change, input: unknown) {
  const ad = parseNewAd(input);
  const row = {
    ...(toColumns(ad) as Whole<ReturnType<typeof toColumns>>),
    id: newId(),
    created_at: Date.now(),
  };
  record(adItem("added", row.id, ad.name, await withCampaignName(writer, ad)));
  await writer.insertInto("ads").values(row).execute();
  return getAd(row.id, writer);
}

export const createAd = (actor: Actor, input: unknown) =>
  change(actor, (transaction) => insertAd(transaction, input));

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export const changeAd = (actor: Actor, id: string, changesTo: (stored: Ad) => unknown) =>
  change(actor, async ({ writer, record }) => {
    const stored = await getAd(id, writer);
    const changes = parseAdChanges(stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return stored;
    await writer.updateTable("ads").set(toColumns(changes)).where("id", "=", id).execute();
    const [to, from] = [await withCampaignName(writer, changes), await withCampaignName(writer, stored)];
    record(adItem("changed", id, changes.name ?? stored.name, to, from));
    return { ...stored, ...changes };
  });

/** Changes the fields that were sent, and no others. */
export const updateAd = (actor: Actor, id: string, input: unknown) => changeAd(actor, id, () => input);

/** Flips the switch, or sets it when told to what. */
export const toggleActive = (actor: Actor, id: string, to?: boolean) =>
  changeAd(actor, id, (ad) => ({ isActive: to ?? !ad.isActive }));

export const toggleSplash = (actor: Actor, id: string, to?: boolean) =>
  changeAd(actor, id, (ad) => {
    if (ad.adType !== "square") throw new AppError("invalid", "Yalnızca kare reklamlar splash olabilir");
    return { isSplash: to ?? !ad.isSplash };
  });

type KeptInTrash = Pick<AdsTable, "image_url" | "share_token">;

/** Its row stays, for the reports of past days. Its picture and its advertiser's link go to the trash. */
export const deleteAd = (actor: Actor, id: string) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const ads = await selectAds(writer).where("id", "=", id).execute();
    for (const { name } of ads) {
      await writer
        .updateTable("ads")
        .set({ deleted_at: Date.now(), image_url: "", share_token: null })
        .where("id", "=", id)
        .execute();
      record(adItem("deleted", id, name));
    }
    const kept = ads.map(({ name, image_url, share_token }) => ({
      id,
      name,
      row: { image_url, share_token },
    }));
    return putInTrash(transaction, "ad", kept);
  });

/** Returns their names. */
export async function recoverAds(transaction: Change, choice: TrashChoice) {
  const ads = await takeFromTrash<KeptInTrash>(transaction, "ad", choice);
  for (const { id, name, row } of ads) {
    await transaction.writer
      .updateTable("ads")
      .set({ ...row, deleted_at: null })
      .where("id", "=", id)
      .execute();
    transaction.record(adItem("recovered", id, name));
  }
  return ads.map(({ name }) => name);
}
