import { z } from "zod";
import { db } from "~db/connection";
import { log } from "~/lib/log.server";
import { edit, remembered } from "~/lib/revision.server";
import { flag, longText, nameText, optionalPictureAddress, validate } from "~/lib/validation.server";
import { DEFAULT_SITE, MAX_SITE_NAME_CHARS, SITE_LABELS, type SiteSettings } from "./site";

const siteSchema = z.object({
  name: nameText(SITE_LABELS.name, MAX_SITE_NAME_CHARS),
  logoUrl: optionalPictureAddress(SITE_LABELS.logoUrl),
  contactText: longText(SITE_LABELS.contactText),
  homeSplash: flag(SITE_LABELS.homeSplash),
  gameSplash: flag(SITE_LABELS.gameSplash),
  wideWindows: z.enum(["gate", "column"], "Geniş pencerelerde ne gösterileceğini seçin"),
});

export const getSite = remembered(async (): Promise<SiteSettings> => {
  const rows = await db
    .selectFrom("site_settings")
    .selectAll()
    .where("name", "in", Object.keys(DEFAULT_SITE))
    .execute();
  return { ...DEFAULT_SITE, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
});

export async function updateSite(input: unknown) {
  const rows = Object.entries(validate(siteSchema, input)).map(([name, value]) => ({
    name,
    value: JSON.stringify(value),
  }));
  await edit((writer) => writer.replaceInto("site_settings").values(rows).execute());
  log.info("site settings changed");
}

/** Throws unless the database answers a real query. */
export const checkDatabase = () => db.selectFrom("site_settings").select("name").limit(1).execute();
