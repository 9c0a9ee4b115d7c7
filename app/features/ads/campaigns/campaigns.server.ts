import { sql } from "kysely";
import { db } from "~db/store";
import type { Row } from "~db/tables";
import type { Writer } from "~db/write";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { NamedItem } from "~/features/items/item";
import { changeOf, fromColumns, notFound, toColumns } from "~/features/items/items.server";
import { fieldError } from "~/lib/http/errors";
import { formatDay } from "~/lib/input/format";
import { firstDayOf } from "~/lib/input/range";
import { pageOf } from "~/lib/paging.server";
import { newId } from "~/lib/runtime/random.server";
import { insertAd, listAdsOf } from "../ads.server";
import { endLink, findLink } from "../report-links.server";
import { CAMPAIGN, handsOnReport, isSameAdvertiser, type Campaign } from "./campaign";
import { closeBooks } from "./earnings.server";
import { bearsOnDelivery, judgeAfresh } from "./judging.server";
import { replan } from "./pacing";
import { parseCampaignChanges, parseNewCampaign } from "./schema.server";
import { checkShares } from "./shares.server";
import { getTraffic } from "./traffic.server";

const percentOf = (part: number, whole: number) => (whole ? Math.round((1000 * part) / whole) / 10 : null);

const toCampaign = (row: Row<"campaigns">): Campaign => ({
  _id: row.id,
  ...fromColumns(CAMPAIGN, row),
  deliveredPercent: percentOf(row.share_impressions, row.share_inventory),
  duePercent: percentOf(row.share_due, row.share_inventory),
  impressions: row.impressions,
  clicks: row.clicks,
  replanned:
    row.replanned_at === null
      ? null
      : { at: new Date(row.replanned_at).toISOString(), impressions: row.replanned_impressions },
  createdAt: new Date(row.created_at).toISOString(),
});

const selectCampaigns = (reader = db) =>
  reader.selectFrom("campaigns").selectAll().where("deleted_at", "is", null);

/** Newest first. */
export const listCampaigns = async () =>
  (await selectCampaigns().orderBy("seq", "desc").execute()).map(toCampaign);

const isOpen = () =>
  sql<boolean>`(ends_at > ${Date.now()} and (goal_impressions is null or impressions < goal_impressions))`;

/** The campaigns that haven't ended, the soonest to end first. */
export const listOpenCampaigns = async (reader = db) =>
  (await selectCampaigns(reader).where(isOpen()).orderBy("ends_at").execute()).map(toCampaign);

const ENDED_PAGE_SIZE = 10;

/** The latest to end first. */
export async function pageOfEndedCampaigns(page: number) {
  const ended = selectCampaigns()
    .where(sql<boolean>`not ${isOpen()}`)
    .orderBy("ends_at", "desc")
    .orderBy("seq", "desc");
  const rows = await pageOf(ended, { page, size: ENDED_PAGE_SIZE });
  return { ...rows, items: rows.items.map(toCampaign) };
}

export const getCampaign = async (id: string, reader = db) =>
  toCampaign(
    await selectCampaigns(reader)
      .where("id", "=", id)
      .executeTakeFirstOrThrow(() => notFound(CAMPAIGN)),
  );

/** For a campaign that has just been written, or is about to come back from the trash. */
export async function refuseOverSharing(writer: Writer, { id }: Pick<NamedItem, "id">) {
  const own = await writer.selectFrom("campaigns").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const others = selectCampaigns(writer).where("share_percent", "is not", null).where("id", "<>", id);
  checkShares(toCampaign(own), (await others.execute()).map(toCampaign));
}

/** The periods that an advertiser's link shows, the latest first. */
export const listCampaignsOfLink = async (token: string) =>
  (
    await selectCampaigns()
      .where("share_token", "=", token)
      .orderBy("starts_at", "desc")
      .orderBy("seq", "desc")
      .execute()
  ).map(toCampaign);

/**
 * With `renewedId`, it gets that campaign's link and copies of its ads, if the advertiser is the same. The ads keep
 * their own dates, so an ended ad stays ended.
 */
export async function createCampaign(actor: Actor, input: unknown, renewedId?: string) {
  const campaign = parseNewCampaign(input);
  const row = { ...toColumns(CAMPAIGN, campaign), id: newId(), created_at: Date.now() };
  return change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const renewed = renewedId ? await getCampaign(renewedId, writer) : undefined;
    const continues = renewed && isSameAdvertiser(renewed, campaign);
    const link = continues ? await findLink({ kind: "campaign", id: renewed._id }, writer) : undefined;
    await writer
      .insertInto("campaigns")
      .values({ ...row, share_token: link?.token })
      .execute();
    await refuseOverSharing(writer, row);
    record(changeOf(CAMPAIGN, "added", row, campaign));
    const originals = continues ? await listAdsOf(renewed._id, writer) : [];
    for (const ad of originals.reverse()) await insertAd(transaction, { ...ad, campaignId: row.id });
    return getCampaign(row.id, writer);
  });
}

/**
 * Reads and writes in one transaction, so that two changes at once both take effect. A campaign that has been shown
 * keeps its advertiser, unless the operator was asked and the change `isAccepted`.
 */
export async function changeCampaign(
  actor: Actor,
  id: string,
  changesTo: (stored: Campaign) => unknown,
  { isAccepted = false } = {},
) {
  const traffic = await getTraffic();
  return change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const stored = await getCampaign(id, writer);
    const changes = parseCampaignChanges(stored, changesTo(stored));
    if (Object.keys(changes).length === 0) return stored;
    if (!isAccepted && handsOnReport(stored, { ...stored, ...changes }))
      throw fieldError(
        "advertiser",
        `Bu kampanya ${stored.advertiser} için gösterildi. Başka bir reklamveren için yeni kampanya ekleyin; yalnızca adı düzeltecekseniz bunu panelden yapın.`,
        "conflict",
      );
    await closeBooks(writer);
    const hasNewTerms = ["startsAt", "endsAt", "goalImpressions"].some((name) => name in changes);
    const replanned = hasNewTerms ? replan({ ...stored, ...changes }, Date.now(), traffic) : stored.replanned;
    await writer
      .updateTable("campaigns")
      .set({
        ...toColumns(CAMPAIGN, changes),
        replanned_at: replanned && Date.parse(replanned.at),
        replanned_impressions: replanned?.impressions,
      })
      .where("id", "=", id)
      .execute();
    await refuseOverSharing(writer, { id });
    record(changeOf(CAMPAIGN, "changed", { id, name: changes.name ?? stored.name }, changes, stored));
    const campaign = { ...stored, ...changes, replanned };
    if (bearsOnDelivery(changes)) await judgeAfresh(writer, id);
    if (!isSameAdvertiser(stored, campaign)) await endLink(transaction, { kind: "campaign", id });
    return campaign;
  });
}

/** Names by id, for a select. Two may share a name, so each has its first day too. */
export const nameCampaigns = async () =>
  Object.fromEntries(
    (await listCampaigns()).map(({ _id, name, startsAt }) => [
      _id,
      `${name} (${formatDay(firstDayOf(startsAt))})`,
    ]),
  );
