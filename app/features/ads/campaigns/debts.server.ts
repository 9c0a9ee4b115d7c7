import { groupBy } from "~/lib/group-by";
import { fold } from "~/lib/input/fold";
import { rangeOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";
import { getAds } from "../delivery.server";

/** Each advertiser's campaigns that have a price and aren't ticked as paid. The largest debt comes first. */
export async function listDebts() {
  const unpaid = [...(await getAds()).campaigns.values()]
    .filter(({ price, isPaid }) => price && !isPaid)
    .sort((a, b) => a.startsAt.localeCompare(b.startsAt));
  return [...groupBy(unpaid, ({ advertiser }) => fold(advertiser)).values()]
    .map((own) => ({
      advertiser: own.at(-1)?.advertiser ?? "",
      lira: sum(own.map(({ price }) => price ?? 0)),
      campaigns: own.map((one) => ({
        id: one._id,
        name: one.name,
        range: rangeOf(one),
        lira: one.price ?? 0,
      })),
    }))
    .sort((a, b) => b.lira - a.lira);
}

export type Debt = Awaited<ReturnType<typeof listDebts>>[number];
