import * as z from "zod";
import { db } from "~db/store";
import { requireOwner } from "~/features/admins/admins.server";
import { articleText } from "~/features/articles/schema.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { SEO_FIELDS } from "~/features/items/fields";
import { schemaOf } from "~/features/items/schemas.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { parseStored } from "~/lib/runtime/stored.server";
import {
  anyText,
  flag,
  longText,
  nameText,
  optionalPictureAddress,
  optionalWebAddress,
  validateChanges,
} from "~/lib/input/validation.server";
import { cached } from "~/lib/runtime/cache.server";
import {
  DEFAULT_SITE,
  forEachSocial,
  MAX_SITE_NAME_CHARS,
  SITE_LABELS,
  type SiteSettings,
  type SocialName,
} from "./site";

/** Each console shows its code inside a whole tag, or a DNS record, and that is what gets pasted. */
const verificationCode = (label: string) =>
  anyText(label, MAX_NAME_CHARS, (text) =>
    (
      /content=["'“]?([\w-]*)|^\s*[\w-]+-verification[=:]\s*(\S+)/.exec(text)?.slice(1).find(Boolean) ?? text
    ).trim(),
  ).regex(
    /^[\w-]*$/,
    `${label} yalnızca harf, rakam, - ve _ içerebilir. "HTML etiketi" yöntemindeki etiketi ya da içindeki kodu yapıştırın`,
  );

/** For the home page's head. */
export const verificationTagsOf = (site: SiteSettings) =>
  [
    { name: "google-site-verification", content: site.googleVerification },
    { name: "yandex-verification", content: site.yandexVerification },
    { name: "msvalidate.01", content: site.bingVerification },
  ].filter(({ content }) => content);

/** What a bare user name gets in front of it, and the network's domains. */
const NETWORKS = {
  telegramUrl: ["https://t.me/", /(^|\.)(t\.me|telegram\.(me|org))$/],
  instagramUrl: ["https://www.instagram.com/", /(^|\.)(instagram\.com|ig\.me)$/],
  xUrl: ["https://x.com/", /(^|\.)(x|twitter)\.com$/],
  youtubeUrl: ["https://www.youtube.com/@", /(^|\.)(youtube\.com|youtu\.be)$/],
} as const;

function socialAddress(name: SocialName) {
  const [prefix, domains] = NETWORKS[name];
  const label = `${SITE_LABELS[name]} adresi`;
  return z.preprocess(
    (typed) =>
      String(typed)
        .trim()
        .replace(/^@? ?([\p{L}\d_][\p{L}\d._-]*)$/u, `${prefix}$1`),
    // Whatever is wrong with it, the advice is the same.
    optionalWebAddress(label)
      .catch("no address")
      .refine(
        (address) => !address || domains.test(URL.parse(address)?.hostname ?? ""),
        `${label} ${prefix}… gibi bir adres ya da @kullanıcı adı olmalı`,
      ),
  );
}

const wideWindows = z.enum(["gate", "column"], "Geniş pencerelerde ne gösterileceğini seçin");

const siteSchema = z
  .object({
    name: nameText(SITE_LABELS.name, MAX_SITE_NAME_CHARS),
    logoUrl: optionalPictureAddress(SITE_LABELS.logoUrl),
    iconUrl: z.string().regex(/^(\/uploads\/\w+\.webp)?$/, `${SITE_LABELS.iconUrl} için bir dosya seçin`),
    accentColor: z
      .string()
      .toLowerCase()
      .regex(/^(#[\da-f]{6})?$/, `${SITE_LABELS.accentColor} #e11d48 gibi yazılmalı`),
    contactText: longText(SITE_LABELS.contactText),
    ...forEachSocial(socialAddress),
    homeSplash: flag(SITE_LABELS.homeSplash),
    gameSplash: flag(SITE_LABELS.gameSplash),
    wideWindows,
    checksLinks: flag(SITE_LABELS.checksLinks),
    homeArticle: articleText(SITE_LABELS.homeArticle),
    seoTitle: schemaOf(SEO_FIELDS.seoTitle),
    seoDescription: schemaOf(SEO_FIELDS.seoDescription),
    googleVerification: verificationCode(SITE_LABELS.googleVerification),
    yandexVerification: verificationCode(SITE_LABELS.yandexVerification),
    bingVerification: verificationCode(SITE_LABELS.bingVerification),
    hasAdvertisePage: flag(SITE_LABELS.hasAdvertisePage),
    advertiseContact: longText(SITE_LABELS.advertiseContact),
    advertiseArticle: articleText(SITE_LABELS.advertiseArticle),
  })
  .partial();

/** A stored setting only has to be of the right type. The form's limits may have changed since it was saved. */
const storedSchemaOf = (name: string, byDefault: unknown): z.ZodType =>
  name === "wideWindows" ? wideWindows : z.custom((value) => typeof value === typeof byDefault);

async function readSite(reader = db): Promise<SiteSettings> {
  const rows = await reader.selectFrom("site_settings").selectAll().execute();
  const stored = Object.entries(DEFAULT_SITE).flatMap(([name, byDefault]) => {
    const row = rows.find((row) => row.name === name);
    const value = row && parseStored(name, storedSchemaOf(name, byDefault), row.value);
    return value === undefined ? [] : [[name, value]];
  });
  return { ...DEFAULT_SITE, ...Object.fromEntries(stored) };
}

export const getSite = cached("site", readSite);

export const changeSite = (actor: Actor, changesTo: (stored: SiteSettings) => unknown) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const from = await readSite(writer);
    const to = validateChanges(siteSchema, from, changesTo(from));
    const rows = Object.entries(to).map(([name, value]) => ({ name, value: JSON.stringify(value) }));
    if (rows.length === 0) return;
    await writer.replaceInto("site_settings").values(rows).execute();
    record({
      kind: "site",
      id: "site",
      name: to.name ?? from.name,
      action: "changed",
      from,
      to,
      invalidates: ["site"],
    });
  });

/** Throws unless the database answers a real query. */
export const checkDatabase = () => db.selectFrom("site_settings").select("name").limit(1).execute();
