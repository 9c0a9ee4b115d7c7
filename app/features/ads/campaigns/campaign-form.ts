import { textOf, ticksOf, type ValuesOf } from "~/lib/input/form";
import type { Deal } from "./campaign";

/** The number of a deal that isn't the chosen one is empty, whatever its hidden field holds. */
const numberOf = (deal: Deal) => (form: FormData, name: string) =>
  [deal, ""].includes(textOf(form, "deal")) ? textOf(form, name) : "";

/** The API's names, but as typed: numbers are text, and the dates are the first and last day. */
export const CAMPAIGN_FIELDS = {
  name: textOf,
  advertiser: textOf,
  startsAt: textOf,
  endsAt: textOf,
  slots: ticksOf,
  price: textOf,
  deal: textOf,
  sharePercent: numberOf("share"),
  goalImpressions: (form: FormData, name: string) => numberOf("goal")(form, name) ?? "",
};
export type CampaignValues = ValuesOf<typeof CAMPAIGN_FIELDS>;

/** The checkbox by which the operator accepts a campaign that overbooks. */
export const OVERBOOK_FIELD = "overbook";

/** About days that this form has put in the past, or a price for such days. `base` is what is stored. */
export function warningOfDays(
  { startsAt, endsAt, price }: CampaignValues,
  today: string,
  base?: CampaignValues,
) {
  if (endsAt < today && endsAt === base?.endsAt && price !== base.price)
    return "Kampanya bittiği için yeni ücret aylık kazancı değiştirmez.";
  if (endsAt && endsAt < today && endsAt !== base?.endsAt)
    return "Bitiş günü geçmişte; kampanya gösterilmeyecek.";
  if (startsAt && startsAt < today && startsAt !== base?.startsAt)
    return "Başlangıç günü geçmişte. Geçen günlerde gösterim yapılamaz; hedefi varsa kampanya geriden başlar.";
}
