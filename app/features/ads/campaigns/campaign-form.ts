import { textOf, ticksOf, type ValuesOf } from "~/lib/input/form";

/** The API's names, but as typed: numbers are text, and the dates are the first and last day. */
export const CAMPAIGN_FIELDS = {
  ...{ name: textOf, advertiser: textOf, startsAt: textOf, endsAt: textOf },
  ...{ slots: ticksOf, goalImpressions: textOf, price: textOf },
};
export type CampaignValues = ValuesOf<typeof CAMPAIGN_FIELDS>;

/** The checkbox by which the operator accepts a campaign that overbooks. */
export const OVERBOOK_FIELD = "overbook";
