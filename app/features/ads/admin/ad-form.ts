import { isChecked, textOf, type ValuesOf } from "~/lib/input/form";

/** The API's names, but as typed: numbers are text, and `startsAt` and `endsAt` are the first and last day. */
export const AD_FIELDS = {
  name: textOf,
  adType: textOf,
  href: textOf,
  imageUrl: textOf,
  campaignId: textOf,
  startsAt: textOf,
  endsAt: textOf,
  weight: textOf,
  maxImpressions: textOf,
  isActive: isChecked,
  isSplash: isChecked,
  isInGrid: isChecked,
};
export type AdValues = ValuesOf<typeof AD_FIELDS>;

export const NEW_AD = { adType: "horizontal", weight: 1, isActive: true, isInGrid: false };
