import { DAY_MS, isDay, startOfDay } from "~/lib/days";
import { AppError, fieldErrors } from "~/lib/errors";
import type { Ad } from "../ad";
import { AD_LABELS } from "../labels";
import { parseNewAd } from "../schema.server";
import type { AdValues } from "./ad-form";
import { firstDayOf, lastDayOf } from "./standing";

export const valuesOfAd = (ad: Ad): AdValues => ({
  name: ad.name,
  adType: ad.adType,
  href: ad.href,
  imageUrl: ad.imageUrl,
  isActive: ad.isActive,
  isSplash: ad.isSplash,
  startsAt: ad.startsAt ? firstDayOf(ad.startsAt) : "",
  endsAt: ad.endsAt ? lastDayOf(ad.endsAt) : "",
  weight: String(ad.weight),
  maxImpressions: String(ad.maxImpressions ?? ""),
});

/** Takes 10000 and 10.000. Anything else is left for the schema to refuse. */
function numberOf(typed: string) {
  const text = typed.trim();
  if (text === "") return undefined;
  return /^(\d+|[1-9]\d{0,2}(\.\d{3})+)$/.test(text) ? Number(text.replaceAll(".", "")) : NaN;
}

function instantOf(name: "startsAt" | "endsAt", day: string, stored?: Ad) {
  // The API can set an hour, which a day that was left alone must not round off.
  if (stored && valuesOfAd(stored)[name] === day) return stored[name];
  if (day === "") return null;
  return isDay(day)
    ? new Date(startOfDay(day) + (name === "endsAt" ? DAY_MS : 0)).toISOString()
    : "no such day";
}

/** The ad that a form describes. Throws every field's error at once. */
export function adOfValues(values: AdValues, stored?: Ad) {
  try {
    return parseNewAd({
      ...values,
      startsAt: instantOf("startsAt", values.startsAt, stored),
      endsAt: instantOf("endsAt", values.endsAt, stored),
      weight: numberOf(values.weight) ?? 1,
      maxImpressions: numberOf(values.maxImpressions) ?? null,
    });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    // The schema's own words are about instants, which the form doesn't have.
    const fields = { ...error.fields };
    for (const name of ["startsAt", "endsAt"] as const) {
      if (fields[name] && !isDay(values[name])) fields[name] = `${AD_LABELS[name]} geçerli bir gün olmalı`;
    }
    throw fieldErrors(fields);
  }
}
