import * as z from "zod";
import { DAY_MS } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { repairPrice } from "~/lib/input/pasted.server";
import {
  flag,
  instant,
  isObject,
  nameText,
  validate,
  validateChanges,
  wholeNumber,
} from "~/lib/input/validation.server";
import { MAX_IMPRESSIONS, PAGE_SLOTS } from "../ad";
import { endingAfterItsStart } from "../schema.server";
import { CAMPAIGN_LABELS as LABELS, MAX_CAMPAIGN_DAYS } from "./campaign";

const MAX_PRICE = 1_000_000_000;
const priceError = `Ücret 0 ile ${formatNumber(MAX_PRICE)} arasında, 12.500 ya da 12.500,50 gibi bir tutar olmalı`;
const slotsError = `${LABELS.slots} şunlardan oluşan bir dizi olmalı: ${PAGE_SLOTS.join(", ")}`;

const campaignSchema = z.object({
  name: nameText(LABELS.name),
  advertiser: nameText(LABELS.advertiser),
  startsAt: instant(LABELS.startsAt),
  endsAt: instant(LABELS.endsAt),
  slots: z
    .array(z.enum(PAGE_SLOTS, slotsError), slotsError)
    .min(1, "En az bir alan seçin")
    .transform((slots) => PAGE_SLOTS.filter((slot) => slots.includes(slot))),
  goalImpressions: wholeNumber(LABELS.goalImpressions, 1, MAX_IMPRESSIONS).nullable(),
  sharePercent: z
    .preprocess(
      (typed) => (typeof typed === "string" ? typed.replace("%", "") : typed),
      wholeNumber("Pay", 1, 100),
    )
    .nullable(),
  price: z
    .preprocess(
      repairPrice,
      z.number(priceError).min(0, priceError).max(MAX_PRICE, priceError).multipleOf(0.01, priceError),
    )
    .nullable(),
  isPaused: flag(LABELS.isPaused),
});

export type CampaignFields = z.output<typeof campaignSchema>;

const withRules = <Fields extends Partial<CampaignFields>>(schema: z.ZodType<Fields>) =>
  endingAfterItsStart(schema)
    .refine(
      ({ startsAt = "", endsAt = "" }) =>
        !(Date.parse(endsAt) - Date.parse(startsAt) > MAX_CAMPAIGN_DAYS * DAY_MS),
      { path: ["endsAt"], error: `Bir kampanya en fazla ${MAX_CAMPAIGN_DAYS} gün sürebilir` },
    )
    .refine(({ goalImpressions, sharePercent }) => !goalImpressions || !sharePercent, {
      path: ["sharePercent"],
      error: "Bir kampanyanın ya payı ya da gösterim hedefi olur; ötekini boş (null) bırakın",
    });

const [newSchema, changesSchema] = [withRules(campaignSchema), withRules(campaignSchema.partial())];

const DEFAULTS = { goalImpressions: null, sharePercent: null, price: null, isPaused: false };

export const parseNewCampaign = (input: unknown): CampaignFields =>
  validate(newSchema, isObject(input) ? { ...DEFAULTS, ...input } : input);

export function parseCampaignChanges(stored: CampaignFields, input: unknown) {
  const { startsAt, endsAt, goalImpressions, sharePercent } = stored;
  return validateChanges(changesSchema, stored, input, { startsAt, endsAt, goalImpressions, sharePercent });
}
