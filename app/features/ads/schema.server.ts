import * as z from "zod";
import { schemasOf } from "~/features/items/schemas.server";
import { isObject, validate, validateChanges } from "~/lib/input/validation.server";
import { AD_FIELDS, type AdFields } from "./ad";

/** `targetUrl` wins over `href`, which may only be an echo of what we sent. */
const withTargetUrl = (input: unknown) =>
  isObject(input) && input.targetUrl != null ? { ...input, href: input.targetUrl } : input;

type Terms = Partial<Pick<AdFields, "adType" | "isSplash" | "startsAt" | "endsAt">>;

/** For ads and campaigns alike. */
export const endingAfterItsStart = <Fields extends Pick<Terms, "startsAt" | "endsAt">>(
  schema: z.ZodType<Fields>,
) =>
  schema.refine(({ startsAt, endsAt }) => !startsAt || !endsAt || startsAt < endsAt, {
    path: ["endsAt"],
    error: "Bitiş, başlangıçtan sonra olmalı",
    // The error is reported together with the other fields' errors, not only once those are fixed.
    when: ({ value, issues }) =>
      isObject(value) && !issues.some(({ path }) => path?.[0] === "startsAt" || path?.[0] === "endsAt"),
  });

const withRules = <Fields extends Terms>(schema: z.ZodType<Fields>) =>
  endingAfterItsStart(schema).transform((ad) => ({
    ...ad,
    isSplash: Boolean(ad.isSplash) && ad.adType === "square",
  }));

const schemas = schemasOf(AD_FIELDS);
const newAdSchema = withRules(schemas.forNew);
const changesSchema = withRules(schemas.forChanges);

export const parseNewAd = (input: unknown): AdFields => validate(newAdSchema, withTargetUrl(input));

export function parseAdChanges(stored: AdFields, input: unknown) {
  const { adType, isSplash, startsAt, endsAt } = stored;
  return validateChanges(changesSchema, stored, withTargetUrl(input), { adType, isSplash, startsAt, endsAt });
}
