import * as z from "zod";
import { schemaOf, schemasOf } from "~/features/items/schemas.server";
import { DAY_MS } from "~/lib/input/days";
import { validate, validateChanges } from "~/lib/input/validation.server";
import { endingAfterItsStart } from "../schema.server";
import { CAMPAIGN_FIELDS, MAX_CAMPAIGN_DAYS, type CampaignFields } from "./campaign";

const schemas = schemasOf(CAMPAIGN_FIELDS, {
  sharePercent: z.preprocess(
    (typed) => (typeof typed === "string" ? typed.replace("%", "") : typed),
    schemaOf(CAMPAIGN_FIELDS.sharePercent),
  ),
});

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

const newSchema = withRules(schemas.forNew);
const changesSchema = withRules(schemas.forChanges);

export const parseNewCampaign = (input: unknown): CampaignFields => validate(newSchema, input);

export function parseCampaignChanges(stored: CampaignFields, input: unknown) {
  const { startsAt, endsAt, goalImpressions, sharePercent } = stored;
  return validateChanges(changesSchema, stored, input, { startsAt, endsAt, goalImpressions, sharePercent });
}
