import { formatRange, rangeOf } from "~/lib/input/range";
import { Badge } from "~/ui/Badge";
import type { Standing } from "../admin/standing";
import { CAMPAIGN_LABELS, formatLira, formatSlots, type Campaign } from "./campaign";
import styles from "./Campaigns.module.css";

type Shown = Pick<Campaign, "advertiser" | "startsAt" | "endsAt" | "slots"> &
  Partial<Pick<Campaign, "price">>;

/** An advertiser's page is given no price. */
export function CampaignTerms({ campaign, standing }: { campaign: Shown; standing: Standing }) {
  const terms = {
    Durum: <Badge tone={standing.tone}>{standing.label}</Badge>,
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
