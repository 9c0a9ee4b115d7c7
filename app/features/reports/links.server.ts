import { db } from "~db/connection";
import { adNotFound } from "~/features/ads/ads.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { AppError } from "~/lib/errors";
import { newToken } from "~/lib/random.server";

/** An ad's name, and the token of its advertiser's link if it has one. */
export const findLink = (id: string, reader = db) =>
  reader
    .selectFrom("ads")
    .select(["name", "share_token as token"])
    .where("id", "=", id)
    .where("deleted_at", "is", null)
    .executeTakeFirst();

/** A form that is sent twice doesn't end the link that it has just made. */
export const setLink = (actor: Actor, id: string, isWanted: boolean) =>
  change(actor, async ({ writer, record }) => {
    const ad = await findLink(id, writer);
    if (!ad) throw adNotFound();
    if (Boolean(ad.token) === isWanted) return;
    await writer
      .updateTable("ads")
      .set({ share_token: isWanted ? newToken() : null })
      .where("id", "=", id)
      .execute();
    if (ad.token) await writer.insertInto("revocations").orIgnore().values({ revoked: ad.token }).execute();
    record({
      kind: "ad",
      id,
      name: ad.name,
      action: isWanted ? "link created" : "link revoked",
      outdates: [],
    });
  });

export const getLinkedAd = (token: string) =>
  db
    .selectFrom("ads")
    .select(["id", "name"])
    .where("share_token", "=", token)
    .executeTakeFirstOrThrow(() => new AppError("notFound", "Rapor bulunamadı"));
