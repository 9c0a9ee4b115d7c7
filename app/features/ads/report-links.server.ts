// The token of an advertiser's link. It ends when its ad or campaign passes to another advertiser.
import { db } from "~db/store";
import { isOneOf } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { notFound } from "~/features/items/items.server";
import { addDays, today } from "~/lib/input/days";
import { newToken } from "~/lib/runtime/random.server";
import { AD, type Ad } from "./ad";
import { CAMPAIGN, isSameAdvertiser } from "./campaigns/campaign";

const TYPES = { ad: AD, campaign: CAMPAIGN };

/** What an advertiser's link shows. */
export interface Linked {
  kind: keyof typeof TYPES;
  id: string;
}

/** The ad's or campaign's name, and the token of its link if it has one. */
export const findLink = ({ kind, id }: Linked, reader = db) =>
  reader
    .selectFrom(TYPES[kind].table)
    .select(["name", "share_token as token"])
    .where("deleted_at", "is", null)
    .where("id", "=", id)
    .executeTakeFirst();

/** Takes these items out of their links. A token that no item has any more is revoked, so that no restore brings it back. */
export async function leaveLinks(writer: Writer, table: "ads" | "campaigns", ids: string[]) {
  const linked = writer.selectFrom(table).select("share_token").where("share_token", "is not", null);
  const before = await linked.where(isOneOf("id", ids)).execute();
  await writer.updateTable(table).set({ share_token: null }).where(isOneOf("id", ids)).execute();
  for (const { share_token } of before)
    if (share_token && !(await linked.where("share_token", "=", share_token).executeTakeFirst()))
      await writer.insertInto("revocations").orIgnore().values({ revoked: share_token }).execute();
}

/** With `isForAll`, the link ends for the campaign's other periods too. */
export async function endLink({ writer, record }: Change, linked: Linked, { isForAll = false } = {}) {
  const { table } = TYPES[linked.kind];
  const found = await findLink(linked, writer);
  if (!found?.token) return;
  const holders = await writer
    .selectFrom(table)
    .select("id")
    .where("share_token", "=", found.token)
    .execute();
  await leaveLinks(writer, table, isForAll ? holders.map(({ id }) => id) : [linked.id]);
  record({ ...linked, name: found.name, action: "link revoked", invalidates: [] });
}

/** A form that is sent twice doesn't end the link that it has just made. */
export const setLink = (actor: Actor, linked: Linked, isWanted: boolean) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const type = TYPES[linked.kind];
    const found = await findLink(linked, writer);
    if (!found) throw notFound(type);
    if (!isWanted) return endLink(transaction, linked, { isForAll: true });
    if (found.token) return;
    await writer
      .updateTable(type.table)
      .set({ share_token: newToken() })
      .where("id", "=", linked.id)
      .execute();
    record({ ...linked, name: found.name, action: "link created", invalidates: [] });
  });

/** Hosts that many advertisers share. There the path tells whose page it is. */
const SHARED_HOSTS = [
  "t.me",
  "telegram.me",
  "wa.me",
  "chat.whatsapp.com",
  "instagram.com",
  "facebook.com",
  "x.com",
  "twitter.com",
  "youtube.com",
  "tiktok.com",
  "linktr.ee",
  "bit.ly",
  "cutt.ly",
  "tinyurl.com",
];

function siteOf({ href }: Ad) {
  const { hostname = "", pathname = "" } = URL.parse(href) ?? {};
  const host = hostname.replace(/^www\./, "");
  return SHARED_HOSTS.includes(host) ? `${host}/${pathname.split("/")[1]?.toLowerCase()}` : host;
}

/** An ad names no advertiser, so its address and its campaign have to tell. Any other host may be shared too. */
async function isHandedOn(writer: Writer, before: Ad, after: Ad) {
  const differs = (name: keyof Ad) => before[name] !== after[name];
  if (siteOf(before) !== siteOf(after) || (differs("href") && (differs("name") || differs("imageUrl"))))
    return true;
  const [one, other] = await writer
    .selectFrom("campaigns")
    .select("advertiser")
    .where(isOneOf("id", [before.campaignId, after.campaignId]))
    .execute();
  return Boolean(one && other && !isSameAdvertiser(one, other));
}

/** The earlier advertiser's link ends, and the next one's shows no day that has the earlier one's counts. */
export async function endLinkIfHandedOn(transaction: Change, before: Ad, after: Ad) {
  const { writer } = transaction;
  if (!(await isHandedOn(writer, before, after))) return;
  await endLink(transaction, { kind: "ad", id: after._id });
  const countedToday = await writer
    .selectFrom("ad_days")
    .select("day")
    .where("ad_id", "=", after._id)
    .where("day", "=", today())
    .executeTakeFirst();
  const firstDay = addDays(today(), countedToday ? 1 : 0);
  await writer.updateTable("ads").set({ shared_from: firstDay }).where("id", "=", after._id).execute();
}

export const firstSharedDayOf = async (adId: string) =>
  (await db.selectFrom("ads").select("shared_from").where("id", "=", adId).executeTakeFirst())?.shared_from;

/** Call it before an edit. After the edit, its result gives a sentence if the link has ended. */
export async function watchLink(linked: Linked) {
  const hasLink = async () => Boolean((await findLink(linked))?.token);
  const hadLink = await hasLink();
  return async () =>
    hadLink && !(await hasLink())
      ? "Başka bir reklamverene geçmiş göründüğü için eski reklamveren bağlantısı onu artık göstermiyor; gerekirse yenisini oluşturun."
      : undefined;
}
