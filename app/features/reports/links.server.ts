import { sql } from "kysely";
import { db } from "~db/connection";
import { write } from "~db/write";
import { adNotFound } from "~/features/ads/ads.server";
import { AppError } from "~/lib/errors";
import { log } from "~/lib/log.server";
import { newToken } from "~/lib/random.server";

/** An ad's name, and the token of its advertiser's link if it has one. */
export const findLink = (id: string) =>
  db
    .selectFrom("ads")
    .select(["name", "share_token as token"])
    .where("id", "=", id)
    .where("deleted_at", "is", null)
    .executeTakeFirst();

async function setToken(id: string, token: string | null) {
  await write((writer) =>
    writer
      .updateTable("ads")
      // A form that is sent twice must not end the link that it has just made.
      .set({ share_token: token && sql`coalesce(share_token, ${token})` })
      .where("id", "=", id)
      .where("deleted_at", "is", null)
      .returning("id")
      .executeTakeFirstOrThrow(adNotFound),
  );
  log.info({ id }, token ? "advertiser's link created" : "advertiser's link revoked");
}

export const createLink = (id: string) => setToken(id, newToken());

export const revokeLink = (id: string) => setToken(id, null);

export const getLinkedAd = (token: string) =>
  db
    .selectFrom("ads")
    .select(["id", "name"])
    .where("share_token", "=", token)
    .executeTakeFirstOrThrow(() => new AppError("notFound", "Rapor bulunamadı"));
