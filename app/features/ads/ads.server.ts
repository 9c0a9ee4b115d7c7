import type { Selectable } from "kysely";
import { db } from "~db/connection";
import { toFlag, type AdsTable, type Whole } from "~db/tables";
import { change, type ChangedItem } from "~/features/history/change.server";
import type { Action, Actor } from "~/features/history/history";
import { putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { AppError } from "~/lib/errors";
import { newId } from "~/lib/random.server";
import { AD_MESSAGES, type Ad } from "./ad";
import { parseAdChanges, parseNewAd, type AdFields } from "./schema.server";

export const adNotFound = () => new AppError("notFound", AD_MESSAGES.notFound);

const toIso = (instant: number | null) => (instant === null ? null : new Date(instant).toISOString());
const toInstant = (iso?: string | null) => (typeof iso === "string" ? Date.parse(iso) : iso);

const toAd = (row: Selectable<AdsTable>): Ad => ({
  _id: row.id,
  name: row.name,
  href: row.href,
  imageUrl: row.image_url,
  adType: row.ad_type,
  isActive: Boolean(row.is_active),
  isSplash: Boolean(row.is_splash),
  startsAt: toIso(row.starts_at),
  endsAt: toIso(row.ends_at),
  weight: row.weight,
  maxImpressions: row.max_impressions,
  impressions: row.impressions,
  clicks: row.clicks,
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
  starts_at: toInstant(ad.startsAt),
  ends_at: toInstant(ad.endsAt),
  weight: ad.weight,
  max_impressions: ad.maxImpressions,
});

const selectAds = (reader = db) => reader.selectFrom("ads").selectAll().where("deleted_at", "is", null);

/** Newest first. */
export const listAds = async () => (await selectAds().orderBy("seq", "desc").execute()).map(toAd);

export async function getAd(id: string, reader = db) {
  return toAd(await selectAds(reader).where("id", "=", id).executeTakeFirstOrThrow(adNotFound));
}

/** What history and the caches are told of an ad. */
function adItem(action: Action, id: string, name: string, to?: object, from?: Ad): ChangedItem {
  return { kind: "ad", id, name, action, to, from, outdates: ["ads", "draws"] };
}

export async function createAd(actor: Actor, input: unknown) {
  const ad = parseNewAd(input);
  const row = {
    ...(toColumns(ad) as Whole<ReturnType<typeof toColumns>>),
    id: newId(),
    created_at: Date.now(),
  };
  return change(actor, async ({ writer, record }) => {
    await writer.insertInto("ads").values(row).execute();
    record(adItem("added", row.id, ad.name, ad));
    return getAd(row.id, writer);
  });
}

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export const changeAd = (actor: Actor, id: string, changesTo: (stored: Ad) => unknown) =>
  change(actor, async ({ writer, record }) => {
    const stored = await getAd(id, writer);
    const changes = parseAdChanges(stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return stored;
    await writer.updateTable("ads").set(toColumns(changes)).where("id", "=", id).execute();
    record(adItem("changed", id, changes.name ?? stored.name, changes, stored));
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
export const recoverAds = (actor: Actor, choice: TrashChoice) =>
  change(actor, async (transaction) => {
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
  });
