import { formatRange, rangeOf } from "~/lib/input/range";
import { Badge } from "~/ui/Badge";
import { CAMPAIGN_LABELS, formatLira, formatSlots } from "./campaign";
import type { CampaignRow } from "./progress.server";
import styles from "./Campaigns.module.css";

type Shown = Pick<CampaignRow, "standing" | "advertiser" | "startsAt" | "endsAt" | "slots"> & {
  price?: number | null;
};

/** An advertiser's page is given no price. */
export function CampaignTerms({ campaign }: { campaign: Shown }) {
  const terms = {
    Durum: <Badge tone={campaign.standing.tone}>{campaign.standing.label}</Badge>,
    [CAMPAIGN_LABELS.advertiser]: campaign.advertiser,
    Tarihler: formatRange(rangeOf(campaign)),
    [CAMPAIGN_LABELS.slots]: formatSlots(campaign.slots),
    ...(typeof campaign.price === "number" && { Ücret: formatLira(campaign.price) }),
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
