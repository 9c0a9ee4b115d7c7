import { redirect } from "react-router";
import { CAMPAIGN_LABELS } from "~/features/ads/campaigns/campaign";
import { earningsOfMonth } from "~/features/ads/campaigns/earnings.server";
import { SCREENS } from "~/lib/http/screens";
import { csvDownload, toCsv } from "~/lib/input/csv.server";
import { isMonth, monthOf, startOfDay, today } from "~/lib/input/days";
import type { Route } from "./+types/month-csv";

const HEADINGS = [
  ...(["name", "advertiser", "startsAt", "endsAt", "price", "isPaid"] as const).map(
    (name) => CAMPAIGN_LABELS[name],
  ),
  "Kazanç (TL)",
  "Not",
];

export async function loader({ url }: Route.LoaderArgs) {
  const month = url.searchParams.get("month") ?? monthOf(today());
  if (!isMonth(month)) return redirect(SCREENS.campaigns.path);
  const rows = (await earningsOfMonth(month)).campaigns.map((campaign) => [
    campaign.name,
    campaign.advertiser,
    new Date(startOfDay(campaign.range.from)),
    new Date(startOfDay(campaign.range.to)),
    campaign.price ?? "",
    campaign.isPaid ? "Evet" : "Hayır",
    campaign.lira,
    [campaign.isCorrection && "Düzeltme", campaign.isDeleted && "Silindi"].filter(Boolean).join(" · "),
  ]);
  return csvDownload(`kazanc-${month}.csv`, toCsv([HEADINGS, ...rows]));
}
