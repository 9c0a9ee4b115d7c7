import { asTyped, inputOf } from "~/features/items/form";
import { fieldError } from "~/lib/http/errors";
import { addDays, dayOf, today } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { formatRange, lengthOf, rangeOf } from "~/lib/input/range";
import { SLOTS_OF_FORMAT } from "../ad";
import {
  CAMPAIGN_FIELDS,
  dealOf,
  handsOnReport,
  isSameAdvertiser,
  quoteNames,
  type Campaign,
  type Deal,
} from "./campaign";
import { OVERBOOK_FIELD, type CampaignValues } from "./CampaignForm";
import { listCampaigns, listOpenCampaigns } from "./campaigns.server";
import { getEffect } from "./inventory.server";
import { parseNewCampaign } from "./schema.server";
import { checkShares } from "./shares.server";

export const valuesOfCampaign = (campaign: Campaign) => ({
  ...asTyped(CAMPAIGN_FIELDS, campaign),
  deal: dealOf(campaign),
});

export const newCampaignValues = () => ({
  startsAt: today(),
  endsAt: addDays(addMonths(today(), 1), -1),
  slots: SLOTS_OF_FORMAT.banner,
  deal: "share",
});

/** The 31st becomes the last day of a shorter month. */
function addMonths(day: string, count: number) {
  const [year = 0, month = 0, date = 0] = day.split("-").map(Number);
  const latest = Date.UTC(year, month + count, 0);
  return dayOf(Math.min(latest, Date.UTC(year, month - 1 + count, date)));
}

/** The same deal again, from the day after it ends or from today. A deal of whole months stays one. */
export function valuesOfRenewal(campaign: Campaign) {
  const { from, to } = rangeOf(campaign);
  const startsAt = to < today() ? today() : addDays(to, 1);
  const days = lengthOf({ from, to });
  const months = Math.round(days / 30.5);
  const isWholeMonths = addMonths(from, months) === addDays(to, 1);
  const endsAt = addDays(isWholeMonths ? addMonths(startsAt, months) : addDays(startsAt, days), -1);
  return { ...valuesOfCampaign({ ...campaign, isPaid: false }), name: "", startsAt, endsAt };
}

/** The given fields as the API takes them. The chosen deal's number can't be left empty. */
export const inputOfCampaignValues = (values: Partial<CampaignValues>) => ({
  ...inputOf(CAMPAIGN_FIELDS, values),
  ...(values.deal === "share" && { sharePercent: values.sharePercent }),
  ...(values.deal === "goal" && { goalImpressions: values.goalImpressions }),
});

type Terms = ReturnType<typeof parseNewCampaign>;

/** From a second tab, or by a colleague, a deal would be renewed twice, and so be owed and earned twice. */
async function warningOfSecondRenewal(terms: Terms, renewed: Campaign) {
  const first = (await listCampaigns()).find(
    (other) =>
      other._id !== renewed._id &&
      other.createdAt >= renewed.createdAt &&
      isSameAdvertiser(other, terms) &&
      other.startsAt < terms.endsAt &&
      other.endsAt > terms.startsAt &&
      other.slots.some((slot) => terms.slots.includes(slot)),
  );
  return (
    first &&
    `Bu anlaşma zaten yenilenmiş görünüyor: "${first.name}" (${formatRange(rangeOf(first))}) aynı günlerde aynı alanı alıyor.`
  );
}

/** Only the operator knows whether the name is being corrected, or the campaign used again for someone else. */
const warningOfNewAdvertiser = (terms: Terms, stored: Campaign) =>
  handsOnReport(stored, terms) &&
  `Bu kampanya ${stored.advertiser} için gösterildi; o resimler ve sayılar raporunda kalır. Yalnızca adı düzeltmiyorsanız, başka bir reklamveren için yeni kampanya ekleyin.`;

/** Throws if the terms are invalid. Unless `isAccepted`, it also throws if they sell more than there is, or look like a slip. */
export async function checkBooking(
  values: CampaignValues,
  isAccepted: boolean,
  { stored, renewed }: { stored?: Campaign; renewed?: Campaign },
) {
  const terms = parseNewCampaign(inputOfCampaignValues(values));
  const booking = { ...terms, impressions: stored?.impressions ?? 0 };
  const others = (await listOpenCampaigns()).filter(({ _id }) => _id !== stored?._id);
  // Shares over 100% can't be saved, so 'Yine de kaydet' isn't offered for them.
  checkShares(booking, others);
  if (isAccepted) return;
  const { lacking, squeezed, getsNothing } = await getEffect(booking, stored);
  const withDeal = (deal: Deal) => quoteNames(squeezed.filter((other) => dealOf(other) === deal));
  const shortages = [
    lacking > 0 && `Bu tarihlerde seçili alanlarda yaklaşık ${formatNumber(lacking)} gösterim eksik kalacak.`,
    withDeal("goal") && `Hedefine ulaşamayabilecek kampanya: ${withDeal("goal")}.`,
    withDeal("rest") && `Bu tarihlerde hiç yer kalmayacak ücretli kampanya: ${withDeal("rest")}.`,
    getsNothing &&
      terms.price &&
      "Bu tarihlerde seçili alanlarda boş yer kalmıyor; bu kampanya gösterilmeyecek.",
  ].filter(Boolean);
  const warnings = [
    renewed && (await warningOfSecondRenewal(terms, renewed)),
    stored && warningOfNewAdvertiser(terms, stored),
    ...shortages,
  ].filter(Boolean);
  if (warnings.length === 0) return;
  const remedy = shortages.length > 0 ? "Anlaşmayı, alanları ya da günleri değiştirin veya" : "Eminseniz";
  throw fieldError(
    OVERBOOK_FIELD,
    `${warnings.join(" ")} ${remedy} 'Yine de kaydet' kutusunu işaretleyin.`,
    "conflict",
  );
}
