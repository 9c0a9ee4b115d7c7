import { sql, type Selectable } from "kysely";
import { db } from "~db/connection";
import type { AdsTable } from "~db/tables";
import { toFlag, type CampaignsTable, type Whole } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { idsInTrashOf, putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { AppError } from "~/lib/http/errors";
import { pageWithin } from "~/lib/http/search-params";
import { formatDay } from "~/lib/input/format";
import { newId } from "~/lib/runtime/random.server";
import { firstDayOf } from "~/lib/input/range";
import { differences } from "~/lib/input/validation.server";
import { isPageSlot } from "../ad";
import { adItem, insertAd, listAds, toInstant } from "../ads.server";
import type { Campaign } from "./campaign";
import { CAMPAIGN_MESSAGES } from "./campaign";
import { closeBooks } from "./earnings.server";
import { replan } from "./pacing";
import { checkShares } from "./shares.server";
import { getTraffic } from "./traffic.server";
import { parseCampaignChanges, parseNewCampaign, type CampaignFields } from "./schema.server";

export const campaignNotFound = () => new AppError("notFound", CAMPAIGN_MESSAGES.notFound);

const percentOf = (part: number, whole: number) => (whole ? Math.round((1000 * part) / whole) / 10 : null);

const toCampaign = (row: Selectable<CampaignsTable>): Campaign => ({
  _id: row.id,
  name: row.name,
  advertiser: row.advertiser,
  startsAt: new Date(row.starts_at).toISOString(),
  endsAt: new Date(row.ends_at).toISOString(),
  slots: row.slots.split(",").filter(isPageSlot),
  goalImpressions: row.goal_impressions,
  sharePercent: row.share_percent,
  deliveredPercent: percentOf(row.share_impressions, row.share_inventory),
  duePercent: percentOf(row.share_due, row.share_inventory),
  price: row.price,
  isPaused: Boolean(row.is_paused),
  impressions: row.impressions,
  clicks: row.clicks,
  replanned:
    row.replanned_at === null
      ? null
      : { at: new Date(row.replanned_at).toISOString(), impressions: row.replanned_impressions },
  createdAt: new Date(row.created_at).toISOString(),
});

/** A field that isn't given has no value here, and an update leaves its column alone. */
const toColumns = (campaign: Partial<CampaignFields>) => ({
  name: campaign.name,
  advertiser: campaign.advertiser,
  starts_at: toInstant(campaign.startsAt) ?? undefined,
  ends_at: toInstant(campaign.endsAt) ?? undefined,
  slots: campaign.slots?.join(),
  goal_impressions: campaign.goalImpressions,
  share_percent: campaign.sharePercent,
  price: campaign.price,
  is_paused: toFlag(campaign.isPaused),
});

const selectCampaigns = (reader = db) =>
  reader.selectFrom("campaigns").selectAll().where("deleted_at", "is", null);

/** Newest first. */
export const listCampaigns = async () =>
  (await selectCampaigns().orderBy("seq", "desc").execute()).map(toCampaign);

const isOpen = () =>
  sql<boolean>`(ends_at > ${Date.now()} and (goal_impressions is null or impressions < goal_impressions))`;

/** Those that run or will, the soonest to end first. */
export const listOpenCampaigns = async (reader = db) =>
  (await selectCampaigns(reader).where(isOpen()).orderBy("ends_at").execute()).map(toCampaign);

/** One page of the others, the latest first. */
export async function pageOfEndedCampaigns(pageSize: number, wantedPage: number) {
  const ended = selectCampaigns().where(sql<boolean>`not ${isOpen()}`);
  const { total } = await ended
    .clearSelect()
    .select(db.fn.countAll<number>().as("total"))
    .executeTakeFirstOrThrow();
  const { offset, ...paging } = pageWithin(total, pageSize, wantedPage);
  const rows = await ended
    .orderBy("ends_at", "desc")
    .orderBy("seq", "desc")
    .limit(pageSize)
    .offset(offset)
    .execute();
  return { campaigns: rows.map(toCampaign), total, paging };
}

export const getCampaign = async (id: string, reader = db) =>
  toCampaign(await selectCampaigns(reader).where("id", "=", id).executeTakeFirstOrThrow(campaignNotFound));

const campaignItem = (...item: Parameters<typeof adItem>): ChangedItem => ({
  ...adItem(...item),
  kind: "campaign",
});

/** Call it after writing the campaign, in the same transaction. */
async function refuseOverSharing(writer: Writer, id: string) {
  const others = selectCampaigns(writer).where("share_percent", "is not", null).where("id", "<>", id);
  checkShares(await getCampaign(id, writer), (await others.execute()).map(toCampaign));
}

/** With `copyOf`, it gets copies of that campaign's ads. They keep their own dates, so that one which has ended stays so. */
export async function createCampaign(actor: Actor, input: unknown, copyOf?: string) {
  const campaign = parseNewCampaign(input);
  const row = {
    ...(toColumns(campaign) as Whole<ReturnType<typeof toColumns>>),
    id: newId(),
    created_at: Date.now(),
  };
  return change(actor, async (transaction) => {
    const { writer, record } = transaction;
    await writer.insertInto("campaigns").values(row).execute();
    await refuseOverSharing(writer, row.id);
    record(campaignItem("added", row.id, campaign.name, campaign));
    const originals = copyOf ? (await listAds(writer)).filter(({ campaignId }) => campaignId === copyOf) : [];
    for (const ad of originals.reverse()) await insertAd(transaction, { ...ad, campaignId: row.id });
    return getCampaign(row.id, writer);
  });
}

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export async function changeCampaign(actor: Actor, id: string, changesTo: (stored: Campaign) => unknown) {
  const traffic = await getTraffic();
  return change(actor, async ({ writer, record }) => {
    const stored = await getCampaign(id, writer);
    const changes = parseCampaignChanges(stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return stored;
    await closeBooks(writer);
    const hasNewTerms = ["startsAt", "endsAt", "goalImpressions"].some((name) => name in changes);
    const replanned = hasNewTerms ? replan({ ...stored, ...changes }, Date.now(), traffic) : stored.replanned;
    await writer
      .updateTable("campaigns")
      .set({
        ...toColumns(changes),
        replanned_at: replanned && Date.parse(replanned.at),
        replanned_impressions: replanned?.impressions,
      })
      .where("id", "=", id)
      .execute();
    await refuseOverSharing(writer, id);
    record(campaignItem("changed", id, changes.name ?? stored.name, changes, stored));
    return { ...stored, ...changes, replanned };
  });
}

/** An ad in the trash can come back, so it follows its campaign. One that has left the trash has no more history. */
const IS_NOT_PURGED = sql<boolean>`(deleted_at is null or id in ${idsInTrashOf("ad")})`;

interface KeptInTrash {
  share_token: string | null;
  ads: Pick<AdsTable, "id" | "is_active">[];
}

/** Its row stays, for the reports of past days. Its ads leave it, and are switched off so that they don't run free. */
export const deleteCampaign = (actor: Actor, id: string) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const row = await selectCampaigns(writer).where("id", "=", id).executeTakeFirst();
    if (!row) return putInTrash(transaction, "campaign", []);
    await writer
      .updateTable("campaigns")
      .set({ deleted_at: Date.now(), share_token: null })
      .where("id", "=", id)
      .execute();
    record(campaignItem("deleted", id, row.name));

    const ads = await writer
      .selectFrom("ads")
      .selectAll()
      .where("campaign_id", "=", id)
      .where(IS_NOT_PURGED)
      .execute();
    await writer
      .updateTable("ads")
      .set({ campaign_id: null, is_active: 0 })
      .where("campaign_id", "=", id)
      .execute();
    for (const ad of ads) {
      const from = { campaignId: row.name, isActive: Boolean(ad.is_active) };
      record(
        adItem("changed", ad.id, ad.name, differences(from, { campaignId: null, isActive: false }), from),
      );
    }
    const kept: KeptInTrash = {
      share_token: row.share_token,
      ads: ads.map(({ id, is_active }) => ({ id, is_active })),
    };
    return putInTrash(transaction, "campaign", [{ id, name: row.name, row: kept }]);
  });

/** Each gets back those of its ads that nobody has put to another use since. Returns their names. */
export async function recoverCampaigns(transaction: Change, choice: TrashChoice) {
  const { writer, record } = transaction;
  const campaigns = await takeFromTrash<KeptInTrash>(transaction, "campaign", choice);
  for (const { id, name, row } of campaigns) {
    await writer
      .updateTable("campaigns")
      .set({ deleted_at: null, share_token: row.share_token })
      .where("id", "=", id)
      .execute();
    await refuseOverSharing(writer, id);
    record(campaignItem("recovered", id, name));
    for (const { id: adId, is_active } of row.ads) {
      const ad = await writer
        .updateTable("ads")
        .set({ campaign_id: id, is_active })
        .where((ad) => ad.and({ id: adId, campaign_id: null, is_active: 0 }))
        .where(IS_NOT_PURGED)
        .returning("name")
        .executeTakeFirst();
      const from = { campaignId: null, isActive: false };
      if (ad)
        record(
          adItem(
            "changed",
            adId,
            ad.name,
            differences(from, { campaignId: name, isActive: Boolean(is_active) }),
            from,
          ),
        );
    }
  }
  return campaigns.map(({ name }) => name);
}

/** For a choice among them. Copies share a name, so each has its first day too. */
export const nameCampaigns = async () =>
  Object.fromEntries(
    (await listCampaigns()).map(({ _id, name, startsAt }) => [
      _id,
      `${name} (${formatDay(firstDayOf(startsAt))})`,
    ]),
  );
