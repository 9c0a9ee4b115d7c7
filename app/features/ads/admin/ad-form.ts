import { isChecked, textsOf } from "~/lib/input/form";

const TEXTS = [
  "name",
  "adType",
  "href",
  "imageUrl",
  "startsAt",
  "endsAt",
  "weight",
  "maxImpressions",
  "campaignId",
] as const;

/** The API's names, but as typed: numbers are text, and `startsAt` and `endsAt` are the first and last day. */
export const readAdForm = (form: FormData) => ({
  ...textsOf(form, TEXTS),
  isActive: isChecked(form, "isActive"),
  isSplash: isChecked(form, "isSplash"),
});
export type AdValues = ReturnType<typeof readAdForm>;

export const NEW_AD: AdValues = {
  ...readAdForm(new FormData()),
  adType: "horizontal",
  weight: "1",
  isActive: true,
};

/** The ads' dialogs are under campaigns/, because ad blockers drop a path that has /ads/. */
export const adDialog = (name: "new" | "edit" | "delete" | "share", id = "") =>
  `campaigns/${name}${id && `/${id}`}`;
