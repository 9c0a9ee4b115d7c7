import { readersOf } from "~/features/items/form";
import { wordsOf } from "~/features/items/words";
import { textOf, type ValuesOf } from "~/lib/input/form";
import { CAMPAIGN_FIELDS, CAMPAIGN_LABELS, DEAL_LABELS, type Deal } from "./campaign";

/** The number of a deal that isn't the chosen one is empty, whatever its hidden field holds. */
const numberOf = (deal: Deal) => (form: FormData, name: string) =>
  textOf(form, "deal") === deal ? textOf(form, name) : "";

// A campaign is paused by a button on its screen, and not in this form.
const { isPaused: _isPaused, ...FORM_FIELDS } = CAMPAIGN_FIELDS;

export const CAMPAIGN_FORM = {
  ...readersOf(FORM_FIELDS),
  deal: textOf,
  sharePercent: numberOf("share"),
  goalImpressions: numberOf("goal"),
};

export type CampaignValues = ValuesOf<typeof CAMPAIGN_FORM>;

export const CAMPAIGN_WORDS = wordsOf({
  ...CAMPAIGN_FIELDS,
  deal: {
    type: "choice",
    label: CAMPAIGN_LABELS.deal,
    choices: DEAL_LABELS,
    column: "",
    isRequired: true,
    invalidates: [],
  },
});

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
