import { DAY_MS, isDay, startOfDay } from "~/lib/days";
import { AppError, fieldErrors } from "~/lib/errors";
import type { Ad } from "../ad";
import { AD_LABELS } from "../labels";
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

function instantOf(name: "startsAt" | "endsAt", day?: string) {
  if (!day) return day === "" ? null : undefined;
  return isDay(day)
    ? new Date(startOfDay(day) + (name === "endsAt" ? DAY_MS : 0)).toISOString()
    : "no such day";
}

/** The given fields as the API takes them. A day that isn't given keeps the hour that the API may have set. */
export const inputOfValues = (values: Partial<AdValues>) => ({
  ...values,
  startsAt: instantOf("startsAt", values.startsAt),
  endsAt: instantOf("endsAt", values.endsAt),
  weight: values.weight?.trim() === "" ? 1 : values.weight,
  maxImpressions: values.maxImpressions?.trim() === "" ? null : values.maxImpressions,
});

/** The schema's own words are about instants, which the form doesn't have. */
export const inWordsOfDays = (values: AdValues) => (error: unknown) => {
  if (!(error instanceof AppError && error.fields)) throw error;
  const fields = { ...error.fields };
  for (const name of ["startsAt", "endsAt"] as const)
    if (fields[name] && values[name] && !isDay(values[name]))
      fields[name] = `${AD_LABELS[name]} geçerli bir gün olmalı`;
  throw fieldErrors(fields);
};
