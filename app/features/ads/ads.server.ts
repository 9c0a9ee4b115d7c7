import type { Selectable } from "kysely";
import { db } from "~db/connection";
import type { AdsTable } from "~db/tables";
import { AppError } from "~/lib/errors";
import { log } from "~/lib/log.server";
import { newId } from "~/lib/random.server";
import { edit } from "~/lib/revision.server";
import { AD_MESSAGES, type Ad } from "./ad";
import { parseChangedAd, parseNewAd, type AdFields } from "./schema.server";

export const adNotFound = () => new AppError("notFound", AD_MESSAGES.notFound);

const toIso = (instant: number | null) => (instant === null ? null : new Date(instant).toISOString());
const toInstant = (iso: string | null) => (iso === null ? null : Date.parse(iso));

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

const toColumns = (ad: AdFields) => ({
  name: ad.name,
  href: ad.href,
  image_url: ad.imageUrl,
  ad_type: ad.adType,
  is_active: Number(ad.isActive),
  is_splash: Number(ad.isSplash),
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

export async function createAd(input: unknown) {
  const values = { ...toColumns(parseNewAd(input)), id: newId(), created_at: Date.now() };
  const row = await edit((writer) =>
    writer.insertInto("ads").values(values).returningAll().executeTakeFirstOrThrow(),
  );
  log.info({ id: row.id, name: row.name }, "ad added");
  return toAd(row);
}

/** Reads and writes in one transaction, so that two changes at once both take effect. */
async function changeAd(id: string, changesTo: (stored: Ad) => unknown) {
  const row = await edit(async (writer) => {
    const stored = await getAd(id, writer);
    const columns = toColumns(parseChangedAd(stored, changesTo(stored)));
    return writer
      .updateTable("ads")
      .set(columns)
      .where("id", "=", id)
      .returningAll()
      .executeTakeFirstOrThrow();
  });
  log.info({ id, name: row.name }, "ad changed");
  return toAd(row);
}

/** Changes the fields that were sent, and no others. */
export const updateAd = (id: string, input: unknown) => changeAd(id, () => input);

/** Flips the switch, or sets it when told to what. */
export const toggleActive = (id: string, to?: boolean) =>
  changeAd(id, (ad) => ({ isActive: to ?? !ad.isActive }));

export const toggleSplash = (id: string, to?: boolean) =>
  changeAd(id, (ad) => {
    if (ad.adType !== "square") throw new AppError("invalid", "Yalnızca kare reklamlar splash olabilir");
    return { isSplash: to ?? !ad.isSplash };
  });

/** Returns whether there was such an ad. Its past days stay in the reports; its advertiser's link ends. */
export async function deleteAd(id: string) {
  const row = await edit((writer) =>
    writer
      .updateTable("ads")
      .set({ deleted_at: Date.now(), share_token: null })
      .where("id", "=", id)
      .where("deleted_at", "is", null)
      .returning("name")
      .executeTakeFirst(),
  );
  if (row) log.info({ id, name: row.name }, "ad deleted");
  return row !== undefined;
}
