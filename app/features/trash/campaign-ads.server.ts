// A deleted campaign's ads leave it, and are switched off so that they don't run for free. They come back with it.
import { sql } from "kysely";
import * as z from "zod";
import { AD } from "~/features/ads/ad";
import type { Change } from "~/features/history/change.server";
import type { NamedItem } from "~/features/items/item";
import { changeOf, toColumns } from "~/features/items/items.server";
import { differences } from "~/lib/input/validation.server";

const detachedSchema = z.array(z.object({ id: z.string(), is_active: z.number() }));

/** An ad in the trash can come back, so it follows its campaign. A purged one gets no more history. */
const IS_NOT_PURGED = sql<boolean>`(deleted_at is null or id in (select item_id from trash where kind = 'ad'))`;

const DETACHED = { campaignId: null, isActive: false };

/** Returns what `reattachAds` needs, as JSON. */
export async function detachAds({ writer, record }: Change, campaign: NamedItem) {
  const ads = await writer
    .selectFrom("ads")
    .select(["id", "name", "is_active"])
    .where("campaign_id", "=", campaign.id)
    .where(IS_NOT_PURGED)
    .execute();
  await writer
    .updateTable("ads")
    .set(toColumns(AD, DETACHED))
    .where("campaign_id", "=", campaign.id)
    .execute();
  for (const ad of ads) {
    const before = { campaignId: campaign.name, isActive: Boolean(ad.is_active) };
    record(changeOf(AD, "changed", ad, differences(before, DETACHED), before));
  }
  return JSON.stringify(ads.map(({ id, is_active }) => ({ id, is_active })));
}

/** Leaves out the ads that have been put to another use since. */
export async function reattachAds({ writer, record }: Change, campaign: NamedItem, detached: string) {
  for (const { id, is_active } of detachedSchema.parse(JSON.parse(detached))) {
    const ad = await writer
      .updateTable("ads")
      .set({ campaign_id: campaign.id, is_active })
      .where((ad) => ad.and({ id, ...toColumns(AD, DETACHED) }))
      .where(IS_NOT_PURGED)
      .returning(["id", "name"])
      .executeTakeFirst();
    const after = { campaignId: campaign.name, isActive: Boolean(is_active) };
    if (ad) record(changeOf(AD, "changed", ad, differences(DETACHED, after), DETACHED));
  }
}
