import { addDays, dayOf, today } from "~/lib/input/days";
import { fieldError } from "~/lib/http/errors";
import { formatNumber } from "~/lib/input/format";
import { SLOTS_OF_FORMAT } from "../ad";
import { instantsOf, orNull, withDays } from "../admin/ad-form.server";
import type { Campaign } from "./campaign";
import { OVERBOOK_FIELD, type CampaignValues } from "./campaign-form";
import { getShortfall } from "./inventory.server";
import { parseNewCampaign } from "./schema.server";

export const valuesOfCampaign = (campaign: Campaign) => ({
  ...withDays(campaign),
  price: String(campaign.price ?? "").replace(".", ","),
});

export const newCampaignValues = () => ({
  startsAt: today(),
  endsAt: addDays(addMonths(today(), 1), -1),
  slots: SLOTS_OF_FORMAT.banner,
});

/** A day that the other month lacks becomes its last. */
function addMonths(day: string, count: number) {
  const [year = 0, month = 0, date = 0] = day.split("-").map(Number);
  const latest = Date.UTC(year, month + count, 0);
  return dayOf(Math.min(latest, Date.UTC(year, month - 1 + count, date)));
}

/** The same days of the first month that begins after it has ended, and isn't over. A whole month stays a whole month. */
export function valuesOfCopy(campaign: Campaign) {
  const values = valuesOfCampaign(campaign);
  let months = 1;
  while (addMonths(values.startsAt, months) <= values.endsAt || addMonths(values.endsAt, months) < today())
    months++;
  const startsAt = addMonths(values.startsAt, months);
  const endsAt = addDays(addMonths(addDays(values.endsAt, 1), months), -1);
  return { ...values, startsAt, endsAt: endsAt < startsAt ? startsAt : endsAt };
}

/** The given fields as the API takes them. */
export const inputOfCampaignValues = (values: Partial<CampaignValues>) => ({
  ...values,
  ...instantsOf(values),
  goalImpressions: orNull(values.goalImpressions),
  price: orNull(values.price),
});

/** Throws if the form's terms would overbook its slots by more than the stored ones do. */
export async function refuseOverbooking(values: CampaignValues, stored?: Campaign) {
  const booking = {
    ...parseNewCampaign(inputOfCampaignValues(values)),
    impressions: stored?.impressions ?? 0,
  };
  const lacking = await getShortfall(booking, stored?._id);
  // Rounding and the passing moment move the figure a little.
  const allowed =
    (stored ? await getShortfall(stored, stored._id) : 0) + (booking.goalImpressions ?? 0) / 100;
  if (lacking <= allowed) return;
  throw fieldError(
    OVERBOOK_FIELD,
    `Bu tarihlerde seçili alanlarda yaklaşık ${formatNumber(lacking)} gösterim eksik kalacak; bu alanları paylaşan kampanyalar hedeflerine ulaşamayabilir. Hedefi düşürün, alan ya da gün ekleyin veya 'Yine de kaydet' kutusunu işaretleyin.`,
    "conflict",
  );
}
