import { formatRange, rangeOf } from "~/lib/input/range";
import { Badge } from "~/ui/Badge";
import { CAMPAIGN_LABELS, formatLira, formatSlots } from "./campaign";
import type { CampaignRow } from "./progress.server";
import styles from "./Campaigns.module.css";

type Shown = Pick<
  CampaignRow,
  "standing" | "advertiser" | "startsAt" | "endsAt" | "slots" | "maxDailySplashes"
> & {
  price?: number | null;
  isPaid?: boolean;
};

/** An advertiser's page is given no price. */
export function CampaignTerms({ campaign }: { campaign: Shown }) {
  const terms = {
    Durum: <Badge tone={campaign.standing.tone}>{campaign.standing.label}</Badge>,
    [CAMPAIGN_LABELS.advertiser]: campaign.advertiser,
    Tarihler: formatRange(rangeOf(campaign)),
    [CAMPAIGN_LABELS.slots]: formatSlots(campaign.slots),
    ...(campaign.maxDailySplashes && {
      [CAMPAIGN_LABELS.maxDailySplashes]: `En çok ${campaign.maxDailySplashes}`,
    }),
    ...(typeof campaign.price === "number" && {
      Ücret:
        formatLira(campaign.price) + (campaign.isPaid ? " (ödendi)" : campaign.price ? " (ödenmedi)" : ""),
    }),
  };
  return (
    <dl className={styles.terms}>
      {Object.entries(terms).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
