import * as z from "zod";
import {
  flag,
  instant,
  isObject,
  nameText,
  optionalPictureAddress,
  validate,
  validateChanges,
  webAddress,
  wholeNumber,
} from "~/lib/input/validation.server";
import { AD_TYPES, MAX_IMPRESSIONS, MAX_WEIGHT } from "./ad";
import { AD_LABELS } from "./labels";

const adSchema = z.object({
  name: nameText(AD_LABELS.name),
  href: webAddress(AD_LABELS.href),
  imageUrl: optionalPictureAddress(AD_LABELS.imageUrl),
  adType: z.enum(AD_TYPES, "Reklam türü yatay (horizontal) ya da kare (square) olmalı"),
  isActive: flag(AD_LABELS.isActive),
  isSplash: flag(AD_LABELS.isSplash),
  isInGrid: flag(AD_LABELS.isInGrid),
  startsAt: instant(AD_LABELS.startsAt).nullable(),
  endsAt: instant(AD_LABELS.endsAt).nullable(),
  weight: wholeNumber(AD_LABELS.weight, 1, MAX_WEIGHT),
  maxImpressions: wholeNumber(AD_LABELS.maxImpressions, 1, MAX_IMPRESSIONS).nullable(),
  campaignId: z.string(`${AD_LABELS.campaignId} bir kampanyanın _id değeri olmalı`).nullable(),
});

export type AdFields = z.output<typeof adSchema>;

const DEFAULTS = {
  imageUrl: "",
  isActive: true,
  isSplash: false,
  isInGrid: false,
  startsAt: null,
  endsAt: null,
  weight: 1,
  maxImpressions: null,
  campaignId: null,
};

/** Lays the input over `base`. `targetUrl` wins over `href`, which may only be an echo of what we sent. */
function merge(base: object, input: unknown) {
  if (!isObject(input)) return input;
  return { ...base, ...input, ...(input.targetUrl != null && { href: input.targetUrl }) };
}

type Terms = Partial<Pick<AdFields, "adType" | "isSplash" | "startsAt" | "endsAt">>;

/** For ads and campaigns alike. */
export const endingAfterItsStart = <Fields extends Pick<Terms, "startsAt" | "endsAt">>(
  schema: z.ZodType<Fields>,
) =>
  schema.refine(({ startsAt, endsAt }) => !startsAt || !endsAt || startsAt < endsAt, {
    path: ["endsAt"],
    error: "Bitiş, başlangıçtan sonra olmalı",
    // Told together with the other fields' errors, not only once those are mended.
    when: ({ value, issues }) =>
      isObject(value) && !issues.some(({ path }) => path?.[0] === "startsAt" || path?.[0] === "endsAt"),
  });

/** The rules that tie one field to another. */
const withRules = <Fields extends Terms>(schema: z.ZodType<Fields>) =>
  endingAfterItsStart(schema).transform((ad) => ({
    ...ad,
    isSplash: Boolean(ad.isSplash) && ad.adType === "square",
  }));

const [newAdSchema, changesSchema] = [withRules(adSchema), withRules(adSchema.partial())];

export const parseNewAd = (input: unknown): AdFields => validate(newAdSchema, merge(DEFAULTS, input));

export function parseAdChanges(stored: AdFields, input: unknown) {
  const { adType, isSplash, startsAt, endsAt } = stored;
  return validateChanges(changesSchema, stored, merge({}, input), { adType, isSplash, startsAt, endsAt });
}
