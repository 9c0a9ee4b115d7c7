import { textsOf } from "~/lib/input/form";
import { PAGE_SLOTS } from "../ad";

const TEXTS = ["name", "advertiser", "startsAt", "endsAt", "goalImpressions", "price"] as const;

/** The API's names, but as typed: numbers are text, the dates are the first and last day, and `slots` has commas. */
export const readCampaignForm = (form: FormData) => ({
  ...textsOf(form, TEXTS),
  slots: PAGE_SLOTS.filter((slot) => form.getAll("slots").join().split(/\W+/).includes(slot)).join(),
});
export type CampaignValues = ReturnType<typeof readCampaignForm>;

/** The checkbox by which the operator accepts a campaign that overbooks. */
export const OVERBOOK_FIELD = "overbook";
