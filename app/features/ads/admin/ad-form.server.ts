import { DAY_MS, isDay, startOfDay } from "~/lib/input/days";
import { AppError, fieldErrors } from "~/lib/http/errors";
import { firstDayOf, lastDayOf } from "~/lib/input/range";
import type { Ad } from "../ad";
import { AD_LABELS } from "../labels";
import type { AdValues } from "./ad-form";

/** An ad or a campaign as it is typed. */
export const withDays = <Item extends Pick<Ad, "startsAt" | "endsAt">>(item: Item) => ({
  ...item,
  startsAt: item.startsAt ? firstDayOf(item.startsAt) : "",
  endsAt: item.endsAt ? lastDayOf(item.endsAt) : "",
});

function instantOf(name: "startsAt" | "endsAt", day?: string) {
  if (!day) return day === "" ? null : undefined;
  return isDay(day)
    ? new Date(startOfDay(day) + (name === "endsAt" ? DAY_MS : 0)).toISOString()
    : "no such day";
}

type Days = Pick<AdValues, "startsAt" | "endsAt">;

/** A day that isn't given keeps the hour that the API may have set. */
export const instantsOf = ({ startsAt, endsAt }: Partial<Days>) => ({
  startsAt: instantOf("startsAt", startsAt),
  endsAt: instantOf("endsAt", endsAt),
});

export const orNull = (text?: string) => (text?.trim() === "" ? null : text);

/** The given fields as the API takes them. */
export const inputOfValues = ({ isInGrid, ...values }: Partial<AdValues>) => ({
  ...values,
  ...(isInGrid !== undefined && { isInGrid }),
  ...instantsOf(values),
  weight: values.weight?.trim() === "" ? 1 : values.weight,
  maxImpressions: orNull(values.maxImpressions),
  campaignId: orNull(values.campaignId),
});

/** The schema's own words are about instants, which the form doesn't have. */
export const inWordsOfDays = (values: Days) => (error: unknown) => {
  if (!(error instanceof AppError && error.fields && error.kind === "invalid")) throw error;
  const fields = { ...error.fields };
  for (const name of ["startsAt", "endsAt"] as const)
    if (fields[name] && values[name] && !isDay(values[name]))
      fields[name] = `${AD_LABELS[name]} geçerli bir gün olmalı`;
  throw fieldErrors(fields);
};
